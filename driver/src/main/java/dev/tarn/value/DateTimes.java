package dev.tarn.value;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts days and microseconds since 1970 to and from {@code java.time}. */
public final class DateTimes {
  public static final long MICROS_PER_MILLI = 1_000;
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
  public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
  public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;

  private static final int NANOS_PER_MICRO = 1_000;
  private static final Pattern ONE_DIGIT_HOUR = Pattern.compile("([+-])(\\d):");
  private static final Pattern ONE_DIGIT_MINUTE = Pattern.compile("([+-]\\d\\d):(\\d)$");

  private DateTimes() {}

  public static LocalDate toLocalDate(int days) {
    return LocalDate.ofEpochDay(days);
  }

  /** Returns the value of a DATE, or throws {@link ArithmeticException} if it does not fit. */
  public static int toDays(LocalDate date) {
    return Math.toIntExact(date.toEpochDay());
  }

  /** Returns the date that a TIMESTAMP falls on in a zone. */
  public static int toDays(long micros, ZoneId zone) {
    return toDays(LocalDate.ofInstant(toInstant(micros), zone));
  }

  public static Instant toInstant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, MICROS_PER_SECOND),
        Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO);
  }

  /** Returns the date and time of a TIMESTAMP_NTZ. */
  public static LocalDateTime toLocalDateTime(long micros) {
    return toLocalDateTime(micros, ZoneOffset.UTC);
  }

  /** Returns what the clocks of a zone show at a TIMESTAMP. */
  public static LocalDateTime toLocalDateTime(long micros, ZoneId zone) {
    return LocalDateTime.ofInstant(toInstant(micros), zone);
  }

  /** Returns the value of a TIMESTAMP, or throws {@link ArithmeticException} if it does not fit. */
  public static long toMicros(Instant instant) {
    long seconds = instant.getEpochSecond();
    long fraction = instant.getNano() / NANOS_PER_MICRO;
    // The earliest timestamp fits although the start of its second does not.
    return seconds < 0
        ? Math.addExact(
            Math.multiplyExact(seconds + 1, MICROS_PER_SECOND), fraction - MICROS_PER_SECOND)
        : Math.addExact(Math.multiplyExact(seconds, MICROS_PER_SECOND), fraction);
  }

  /** Returns the value of a TIMESTAMP_NTZ. */
  public static long toMicros(LocalDateTime dateTime) {
    return toMicros(dateTime.toInstant(ZoneOffset.UTC));
  }

  /**
   * Returns the TIMESTAMP at which the clocks of a zone show this time. A time that they show twice
   * is the earlier one, and a time that they skip moves forward by the length of the gap.
   */
  public static long toMicros(LocalDateTime dateTime, ZoneId zone) {
    return toMicros(dateTime.atZone(zone).toInstant());
  }

  /** Returns the first TIMESTAMP of a date in a zone. */
  public static long startOfDay(int days, ZoneId zone) {
    return toMicros(toLocalDate(days).atStartOfDay(zone).toInstant());
  }

  /** Returns the zone that a region, an abbreviation or an offset names. */
  public static ZoneId zone(String name) {
    ZoneId zone = findZone(name);
    if (zone == null) {
      throw Condition.INVALID_TIMEZONE.error(
          Quoting.string(name)
              + " is not a time zone. Use a region such as 'Europe/Paris', or an offset from"
              + " '-18:00' to '+18:00'.");
    }
    return zone;
  }

  /** Returns the zone of this name, or null if there is none. */
  public static @Nullable ZoneId findZone(String name) {
    String padded = ONE_DIGIT_HOUR.matcher(name).replaceFirst("$10$2:");
    try {
      return ZoneId.of(ONE_DIGIT_MINUTE.matcher(padded).replaceFirst("$1:0$2"), ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      return null;
    }
  }
}
