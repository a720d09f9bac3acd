package dev.tarn.engine.duckdb.parquet;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.setting.Setting;
import dev.tarn.value.DateTimes;

/** Parquet's oldest timestamp, a Julian day and a time, whose day DuckDB takes as unsigned. */
final class Int96 {
  /** Julian day 0, in 4714 BC, in microseconds since 1970. */
  static final long FIRST_MICROS = -2_440_588 * DateTimes.MICROS_PER_DAY;

  private Int96() {}

  /** Undoes the misreading of a negative day, which Spark writes for its very last years. */
  static long repair(long micros) {
    // Both the misreading and Spark's arithmetic wrap around, so this must too.
    return micros - (DateTimes.MICROS_PER_DAY << Integer.SIZE);
  }

  static TarnException tooEarly() {
    return Condition.DATETIME_OVERFLOW.error(
        "Parquet's INT96 cannot hold a timestamp before 4714 BC. Set "
            + Setting.PARQUET_TIMESTAMP_TYPE.key()
            + " to TIMESTAMP_MICROS.");
  }
}
