package dev.tarn.function.datetime;

import dev.tarn.expression.SparkType;
import dev.tarn.function.Call;
import org.apache.calcite.rex.RexNode;

/** The arithmetic operators on dates, timestamps and intervals. */
public final class DatetimeArithmetic {
  private DatetimeArithmetic() {}

  /**
   * Resolves a call with a date, a timestamp or an interval among its arguments, not yet converted.
   *
   * @param operator one of {@code + - * / div}, or {@code -} with a single argument
   */
  public static RexNode resolve(String operator, Call call) {
    throw call.incompatible(call.arguments().stream().map(SparkType::typeOf).toList());
  }
}
