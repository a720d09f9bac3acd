package dev.tarn.function.datetime;

import static dev.tarn.api.SimpleType.*;
/** Functions that tell the time at which the statement started. */
public final class ClockFunctions {
  private ClockFunctions() {}

  public static void declare(Declarations functions) {
    functions.scalar("current_timestamp()", "The time at which the statement started.", call -> now(call, TIMESTAMP)).alias("now");
    functions.scalar("localtimestamp()", "The local time at which the statement started, without a zone.", call -> now(call, TIMESTAMP_NTZ));
    functions
        .scalar("current_date()", "The date on which the statement started.", call -> now(call, DATE))
        .alias("curdate")
        .labelled((name, arguments) -> "current_date()");
    functions.scalar("current_timezone()", "The connection's time zone.", call -> Literal.of(call.context().settings().get(Setting.TIME_ZONE)));
  }

  private static RexNode now(Call call, DataType type) {
    return Expressions.fold(call.context().cast(new Literal(TIMESTAMP, DateTimes.toMicros(call.context().now())), type));
  }
}
