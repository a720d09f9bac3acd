package dev.tarn.engine.duckdb.parquet;

import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.format.binary.FileCalendar;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;

/** SQL that moves early values between calendars. All later ones stay inside the engine. */
record CalendarSql(JavaCalls calls, FileCalendar calendar) {
  String read(String value, DataType type) {
    return rebase(value, type, calendar::readDays, calendar::readMicros);
  }

  String write(String value, DataType type) {
    return rebase(value, type, calendar::writeDays, calendar::writeMicros);
  }

  private String rebase(
      String value, DataType type, IntUnaryOperator days, LongUnaryOperator micros) {
    if (calendar.mode() == FileCalendar.Mode.CORRECTED) {
      return value;
    } else if (type == SimpleType.DATE) {
      return calls.below(
          FileCalendar.FIRST_COMMON_DAY, value, type, early -> days.applyAsInt((int) early));
    } else if (type == SimpleType.TIMESTAMP) {
      return calls.below(
          FileCalendar.FIRST_COMMON_MICROS, value, type, early -> micros.applyAsLong((long) early));
    }
    return value;
  }
}
