package dev.tarn.function.datetime;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.DOUBLE;
import static dev.tarn.api.SimpleType.INTERVAL;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.DataType.Kind;
import dev.tarn.api.IntervalType;
import dev.tarn.api.TarnException;
import dev.tarn.expression.Arguments;
import dev.tarn.expression.Evaluator;
import dev.tarn.function.Call;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.SqlForms;
import dev.tarn.value.CalendarInterval;
import dev.tarn.value.DateTimes;
import dev.tarn.value.WholeNumbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Arithmetic on intervals. Each method gives null for operands of the wrong types. */
final class IntervalArithmetic {
  private IntervalArithmetic() {}

  static boolean isInterval(DataType type) {
    return type instanceof IntervalType || type == INTERVAL;
  }

  static @Nullable RexNode negate(Call call) {
    DataType type = call.type(0);
    boolean ansi = call.ansi();
    OperationBuilder operation = call.returns(type);
    if (type == INTERVAL) {
      return operation.java(
          ofCalendar(
              arguments ->
                  combine(new CalendarInterval(0, 0, 0), calendar(arguments, 0), -1, ansi)));
    }
    return type instanceof IntervalType
        ? operation
            .sql(SqlForms.unless("$0 = " + WholeNumbers.least(type), "- $0"))
            .java(
                Overflows.ofInterval(
                    arguments -> WholeNumbers.exact(Math.negateExact(arguments.asLong(0)), type)))
        : null;
  }

  static @Nullable RexNode sum(Call call, int sign) {
    DataType type = call.unify();
    boolean ansi = call.ansi();
    if (type == INTERVAL) {
      return call.returns(type)
          .java(
              ofCalendar(
                  arguments ->
                      combine(calendar(arguments, 0), calendar(arguments, 1), sign, ansi)));
    }
    String operator = sign > 0 ? " + " : " - ";
    return type instanceof IntervalType
        ? call.returns(type)
            .sql(SqlForms.orJava("TRY_CAST(CAST($0 AS HUGEINT)" + operator + "$1 AS $type)"))
            .java(
                Overflows.ofInterval(
                    arguments ->
                        WholeNumbers.exact(
                            addExact(arguments.asLong(0), arguments.asLong(1), sign), type)))
        : null;
  }

  static @Nullable RexNode multiply(Call call) {
    if (!isInterval(call.type(0))) {
      RexNode factor = call.argument(0);
      call.replace(0, call.argument(1)).replace(1, factor);
    }
    return scale(call, false);
  }

  static @Nullable RexNode divide(Call call) {
    return scale(call, true);
  }

  static @Nullable RexNode quotient(Call call) {
    if (!(call.unify() instanceof IntervalType)) {
      return null;
    }
    RexNode[] amounts =
        call.arguments().stream()
            .map(
                interval ->
                    new OperationBuilder("interval_amount", BIGINT, List.of(interval))
                        .sql("CAST($0 AS BIGINT)")
                        .java(arguments -> arguments.asLong(0)))
            .toArray(RexNode[]::new);
    return call.invoke("div", amounts);
  }

  private static @Nullable RexNode scale(Call call, boolean divides) {
    if (!isInterval(call.type(0))) {
      return null;
    }
    boolean byWholeNumber = call.numeric(1).isIntegral();
    if (call.type(0) == INTERVAL) {
      return scaleCalendar(call.cast(1, DOUBLE), divides);
    }
    DataType type =
        call.type(0).kind() == Kind.YEAR_MONTH_INTERVAL
            ? IntervalType.YEAR_TO_MONTH
            : IntervalType.DAY_TO_SECOND;
    return call.returns(type)
        .sql(
            byWholeNumber && !divides
                ? SqlForms.orJava("TRY_CAST(CAST($0 AS HUGEINT) * $1 AS $type)")
                : null)
        .java(
            Overflows.ofInterval(
                arguments -> {
                  if (divides && arguments.asDouble(1) == 0) {
                    throw dividedByZero();
                  }
                  return WholeNumbers.exact(
                      scale(arguments.asLong(0), (Number) arguments.value(1), divides)
                          .longValueExact(),
                      type);
                }));
  }

  private static BigDecimal scale(long amount, Number factor, boolean divides) {
    if (factor instanceof Double || factor instanceof Float) {
      double result = divides ? amount / factor.doubleValue() : amount * factor.doubleValue();
      if (!Double.isFinite(result)) {
        throw new ArithmeticException("Not a finite number");
      }
      return new BigDecimal(result).setScale(0, RoundingMode.HALF_UP);
    }
    BigDecimal exact =
        factor instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(factor.longValue());
    return divides
        ? BigDecimal.valueOf(amount).divide(exact, 0, RoundingMode.HALF_UP)
        : BigDecimal.valueOf(amount).multiply(exact).setScale(0, RoundingMode.HALF_UP);
  }

  /** A fraction of a month is dropped, and a fraction of a day becomes microseconds. */
  private static RexNode scaleCalendar(Call call, boolean divides) {
    boolean ansi = call.ansi();
    return call.returns(INTERVAL)
        .java(
            ofCalendar(
                arguments -> {
                  double factor = arguments.asDouble(1);
                  if (divides && factor == 0) {
                    if (ansi) {
                      throw dividedByZero();
                    }
                    return null;
                  }
                  DoubleUnaryOperator scaled =
                      amount -> divides ? amount / factor : amount * factor;
                  CalendarInterval interval = calendar(arguments, 0);
                  double months = scaled.applyAsDouble(interval.months());
                  double days = scaled.applyAsDouble(interval.days());
                  double micros =
                      scaled.applyAsDouble((double) interval.micros())
                          + DateTimes.MICROS_PER_DAY * (days - (int) days);
                  return ansi
                      ? new CalendarInterval(
                          Math.toIntExact((long) months),
                          Math.toIntExact((long) days),
                          Math.round(micros))
                      : new CalendarInterval((int) months, (int) days, Math.round(micros));
                }));
  }

  private static CalendarInterval combine(
      CalendarInterval left, CalendarInterval right, int sign, boolean ansi) {
    long months = addExact(left.months(), right.months(), sign);
    long days = addExact(left.days(), right.days(), sign);
    return ansi
        ? new CalendarInterval(
            Math.toIntExact(months),
            Math.toIntExact(days),
            addExact(left.micros(), right.micros(), sign))
        : new CalendarInterval((int) months, (int) days, left.micros() + sign * right.micros());
  }

  private static long addExact(long left, long right, int sign) {
    return sign > 0 ? Math.addExact(left, right) : Math.subtractExact(left, right);
  }

  private static CalendarInterval calendar(Arguments arguments, int index) {
    return (CalendarInterval) arguments.value(index);
  }

  private static Evaluator ofCalendar(Evaluator evaluator) {
    return Overflows.as(Condition.ARITHMETIC_OVERFLOW, evaluator);
  }

  private static TarnException dividedByZero() {
    return Condition.INTERVAL_DIVIDED_BY_ZERO.error(
        "An interval is divided by zero. Use try_divide to get NULL.");
  }
}
