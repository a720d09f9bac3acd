package dev.tarn.jdbc.result;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Converts between {@code java.time} and JDBC's older classes. Those count in the Julian calendar
 * before 1582 and know no zone's offset before 1900, so old values keep their written form, as in
 * Spark. A null calendar means the JVM's zone.
 */
final class LegacyTime {
  private static final Instant AGREED_SINCE = Instant.parse("1900-01-02T00:00:00Z");

  private static final LocalDate LAST_JULIAN_DAY = LocalDate.of(1582, 10, 4);
  private static final LocalDate FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15);

  private LegacyTime() {}

  static Date date(LocalDate date, @Nullable Calendar calendar) {
    return calendar == null ? Date.valueOf(date) : new Date(millis(date.atStartOfDay(), calendar));
  }

  static Time time(LocalTime time, @Nullable Calendar calendar) {
    return new Time(timestamp(time.atDate(LocalDate.EPOCH), calendar).getTime());
  }

  static Timestamp timestamp(LocalDateTime local, @Nullable Calendar calendar) {
    if (calendar == null) {
      return Timestamp.valueOf(local);
    }
    Timestamp timestamp = new Timestamp(millis(local, calendar));
    timestamp.setNanos(local.get(ChronoField.NANO_OF_SECOND));
    return timestamp;
  }

  static Timestamp timestamp(Instant instant) {
    return instant.isBefore(AGREED_SINCE)
        ? Timestamp.valueOf(LocalDateTime.ofInstant(instant, ZoneId.systemDefault()))
        : Timestamp.from(instant);
  }

  static Instant instant(Timestamp timestamp) {
    Instant instant = timestamp.toInstant();
    return instant.isBefore(AGREED_SINCE)
        ? local(timestamp, null).atZone(ZoneId.systemDefault()).toInstant()
        : instant;
  }

  static LocalDateTime local(Timestamp timestamp, @Nullable Calendar calendar) {
    return local(timestamp.getTime(), calendar)
        .withNano(timestamp.toInstant().get(ChronoField.NANO_OF_SECOND));
  }

  /** Returns whether the older classes have no value for a time, as when clocks go forward. */
  static boolean isSkipped(LocalDateTime local, @Nullable Calendar calendar) {
    ZoneId zone = calendar == null ? ZoneId.systemDefault() : calendar.getTimeZone().toZoneId();
    return isSkipped(local.toLocalDate())
        || (local.getYear() >= 1900 && zone.getRules().getValidOffsets(local).isEmpty());
  }

  /** Returns whether a day is one of the ten between the two calendars. */
  static boolean isSkipped(LocalDate day) {
    return day.isAfter(LAST_JULIAN_DAY) && day.isBefore(FIRST_GREGORIAN_DAY);
  }

  /** Returns the date and time, to the millisecond, that the older classes show for a moment. */
  static LocalDateTime local(long millis, @Nullable Calendar calendar) {
    Calendar fields =
        new GregorianCalendar(calendar == null ? TimeZone.getDefault() : calendar.getTimeZone());
    fields.setTimeInMillis(millis);
    int year = fields.get(Calendar.YEAR);
    // Adding the days carries over a Julian leap day that the Gregorian calendar lacks.
    return LocalDate.of(
            fields.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
            fields.get(Calendar.MONTH) + 1,
            1)
        .plusDays(fields.get(Calendar.DAY_OF_MONTH) - 1L)
        .atTime(
            fields.get(Calendar.HOUR_OF_DAY),
            fields.get(Calendar.MINUTE),
            fields.get(Calendar.SECOND),
            fields.get(Calendar.MILLISECOND) * 1_000_000);
  }

  private static long millis(LocalDateTime local, Calendar calendar) {
    Calendar fields = new GregorianCalendar(calendar.getTimeZone());
    fields.clear();
    fields.set(
        local.getYear(),
        local.getMonthValue() - 1,
        local.getDayOfMonth(),
        local.getHour(),
        local.getMinute(),
        local.getSecond());
    return fields.getTimeInMillis();
  }
}
