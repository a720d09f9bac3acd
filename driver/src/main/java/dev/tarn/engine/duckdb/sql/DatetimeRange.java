package dev.tarn.engine.duckdb.sql;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.value.DateTimes;

/** The dates and timestamps that DuckDB holds: all of Spark's but the very first and last ones. */
public final class DatetimeRange {
  private static final long FIRST_MICROS =
      Long.MIN_VALUE / DateTimes.MICROS_PER_DAY * DateTimes.MICROS_PER_DAY;

  private DatetimeRange() {}

  public static long checkDate(long days) {
    if (Math.abs(days) >= Integer.MAX_VALUE) {
      throw exceeded();
    }
    return days;
  }

  public static long checkTimestamp(long micros) {
    if (micros < FIRST_MICROS || micros == Long.MAX_VALUE) {
      throw exceeded();
    }
    return micros;
  }

  static TarnException exceeded() {
    return Condition.DATETIME_OVERFLOW.error(
        "A date or a timestamp lies at the very end of its type's range, where Tarn cannot hold it.");
  }
}
