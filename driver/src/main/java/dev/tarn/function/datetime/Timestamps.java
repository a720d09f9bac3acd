package dev.tarn.function.datetime;

import static dev.tarn.api.SimpleType.TIMESTAMP;
import static dev.tarn.api.SimpleType.TIMESTAMP_NTZ;
import static dev.tarn.value.DateTimes.MICROS_PER_DAY;

import dev.tarn.api.DataType;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SparkType;
import dev.tarn.function.Call;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.SqlForms;
import dev.tarn.value.DateTimes;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What the functions on both timestamp types share. */
final class Timestamps {
  private Timestamps() {}

  /**
   * Returns the zone in which values of the type are read. A TIMESTAMP_NTZ is held as if in UTC.
   */
  static ZoneId zoneOf(DataType type, Call call) {
    return type == TIMESTAMP_NTZ ? ZoneOffset.UTC : call.zone();
  }

  /** Converts an argument to a timestamp, and then to the time that the session's clocks show. */
  static Call toLocal(Call call, int index) {
    return call.coerce(index, TIMESTAMP, TIMESTAMP_NTZ).cast(index, TIMESTAMP_NTZ);
  }

  /** Returns SQL that changes the local time of an operand, or null if the zone's offset varies. */
  static @Nullable String changeLocalTime(
      String operand, ZoneId zone, UnaryOperator<String> change) {
    OptionalLong offset = SqlForms.fixedOffset(zone);
    return offset.isEmpty()
        ? null
        : SqlForms.shift(
            change.apply(SqlForms.shift(operand, offset.getAsLong())), -offset.getAsLong());
  }

  /** Adds months and days by the calendar, and then microseconds by the clock. */
  static long add(long timestamp, long months, long days, long micros, ZoneId zone) {
    return DateTimes.toMicros(
        DateTimes.toInstant(timestamp)
            .atZone(zone)
            .plusMonths(months)
            .plusDays(days)
            .plus(micros, ChronoUnit.MICROS)
            .toInstant());
  }

  /** Adds a day-time interval, whose whole days keep the time of day when the clocks change. */
  static long addDayTime(long timestamp, long micros, ZoneId zone) {
    return add(timestamp, 0, micros / MICROS_PER_DAY, micros % MICROS_PER_DAY, zone);
  }

  /** Adds an amount of some number of months to a timestamp. A negative unit subtracts. */
  static RexNode plusMonths(Call call, RexNode timestamp, RexNode amount, long unitMonths) {
    DataType type = SparkType.typeOf(timestamp);
    ZoneId zone = zoneOf(type, call);
    return new OperationBuilder(
            "timestamp_add_months", type, List.of(timestamp, amount, Literal.of(unitMonths)))
        .sql(
            unlessFar(
                changeLocalTime(
                    "$0", zone, local -> "(" + local + " + to_months(CAST($1 * $2 AS INTEGER)))"),
                "1e4"))
        .java(
            Overflows.ofDatetime(
                arguments ->
                    add(
                        arguments.asLong(0),
                        Math.multiplyExact(arguments.asLong(1), unitMonths),
                        0,
                        0,
                        zone)));
  }

  /** Adds an amount of some number of microseconds to a timestamp, as a day-time interval. */
  static RexNode plusDayTime(RexNode timestamp, RexNode amount, long unitMicros, ZoneId zone) {
    String sql = "($0 + to_microseconds($1 * $2))";
    return new OperationBuilder(
            "timestamp_add " + zone,
            SparkType.typeOf(timestamp),
            List.of(timestamp, amount, Literal.of(unitMicros)))
        .sql(
            SqlForms.fixedOffset(zone).isPresent()
                ? unlessFar(sql, String.valueOf(1e18 / Math.abs(unitMicros)))
                : null)
        .java(
            Overflows.ofDatetime(
                arguments ->
                    addDayTime(
                        arguments.asLong(0),
                        Math.multiplyExact(arguments.asLong(1), unitMicros),
                        zone)));
  }

  /** Leaves to Java the amounts, in operand 1, that are large enough to overflow. */
  static @Nullable String unlessFar(@Nullable String sql, String limit) {
    return sql == null ? null : SqlForms.unless("abs(CAST($1 AS DOUBLE)) > " + limit, sql);
  }
}
