package dev.tarn.format.binary;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/**
 * Converts between Tarn's proleptic Gregorian calendar and that of {@code java.util}, in which Hive
 * and Spark 2 wrote. That one is Julian before 1582-10-15, and knows no local mean time before
 * 1900. A value keeps its year, month, day and time of day.
 */
public final class HybridCalendar {
  private static final long MILLIS_PER_DAY = 86_400_000;

  private HybridCalendar() {}

  static int toGregorianDays(int days) {
    return Math.toIntExact(
        localTime(at(days * MILLIS_PER_DAY, ZoneOffset.UTC)).toLocalDate().toEpochDay());
  }

  static int fromGregorianDays(int days) {
    return Math.toIntExact(
        millis(LocalDate.ofEpochDay(days).atStartOfDay(), ZoneOffset.UTC) / MILLIS_PER_DAY);
  }

  public static long toGregorianMicros(long micros, ZoneId zone) {
    Calendar calendar = at(Math.floorDiv(micros, 1000), zone);
    int offsetMillis = calendar.get(Calendar.ZONE_OFFSET) + calendar.get(Calendar.DST_OFFSET);
    ZonedDateTime time =
        ZonedDateTime.ofLocal(
            localTime(calendar), zone, ZoneOffset.ofTotalSeconds(offsetMillis / 1000));
    return Math.multiplyExact(time.toEpochSecond(), 1_000_000L) + Math.floorMod(micros, 1_000_000);
  }

  public static long fromGregorianMicros(long micros, ZoneId zone) {
    LocalDateTime time =
        LocalDateTime.ofInstant(Instant.ofEpochSecond(Math.floorDiv(micros, 1_000_000)), zone);
    return Math.multiplyExact(millis(time, zone), 1000L) + Math.floorMod(micros, 1_000_000);
  }

  private static Calendar at(long millis, ZoneId zone) {
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone), Locale.ROOT);
    calendar.setTimeInMillis(millis);
    return calendar;
  }

  /** The day is added last, so that a leap day that only the Julian calendar has is March 1. */
  private static LocalDateTime localTime(Calendar calendar) {
    return LocalDateTime.of(
            calendar.get(Calendar.YEAR),
            calendar.get(Calendar.MONTH) + 1,
            1,
            calendar.get(Calendar.HOUR_OF_DAY),
            calendar.get(Calendar.MINUTE),
            calendar.get(Calendar.SECOND))
        .with(ChronoField.ERA, calendar.get(Calendar.ERA))
        .plusDays(calendar.get(Calendar.DAY_OF_MONTH) - 1);
  }

  private static long millis(LocalDateTime time, ZoneId zone) {
    Calendar calendar = at(0, zone);
    calendar.clear();
    calendar.set(Calendar.ERA, time.get(ChronoField.ERA));
    calendar.set(
        time.get(ChronoField.YEAR_OF_ERA),
        time.getMonthValue() - 1,
        time.getDayOfMonth(),
        time.getHour(),
        time.getMinute(),
        time.getSecond());
    return calendar.getTimeInMillis();
  }
}
