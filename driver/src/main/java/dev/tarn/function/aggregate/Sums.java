package dev.tarn.function.aggregate;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.DOUBLE;
import static dev.tarn.api.SimpleType.TIMESTAMP;
import static dev.tarn.function.Declaration.Role.AGGREGATE;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.IntervalType;
import dev.tarn.api.Quoting;
import dev.tarn.expression.Arguments;
import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.SqlForms;
import dev.tarn.value.Decimals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/**
 * Sums and averages. The engine adds exact numbers in 128 bits, and Java applies Spark's limits.
 */
final class Sums {
  private static final DecimalType WIDEST_INTEGER = new DecimalType(DecimalType.MAX_PRECISION, 0);
  private static final int DIGITS_ADDED_BY_SUM = 10;
  private static final int DIGITS_ADDED_BY_AVERAGE = 4;

  /** No real number of rows can take a sum of values with this many digits past 128 bits. */
  private static final int SAFE_DIGITS = DecimalType.MAX_PRECISION - DIGITS_ADDED_BY_SUM;

  /** Spark computes an average of up to this many digits in floating point. */
  private static final int DOUBLE_DIGITS = 15;

  private final Rows rows;
  private final Call call;
  private final RexNode value;
  private final DataType type;
  private final boolean trying;

  private Sums(Rows rows, Call call, int index) {
    this.rows = rows;
    this.call = call;
    if (call.type(index) == TIMESTAMP) {
      call.cast(index, DOUBLE);
    }
    this.type = call.type(index) instanceof IntervalType ? call.type(index) : call.numeric(index);
    this.value = call.argument(index);
    this.trying = call.name().startsWith("try_");
  }

  static void declare(Declarations functions) {
    functions.declare(
        AGGREGATE,
        "sum(expr)",
        "The sum of the values.",
        call -> new Sums(Rows.of(call), call, 0).sum());
    functions.declare(
        AGGREGATE,
        "try_sum(expr)",
        "The sum of the values, or NULL if it overflows.",
        call -> new Sums(Rows.of(call), call, 0).sum());
    functions
        .declare(
            AGGREGATE,
            "avg(expr)",
            "The mean of the values.",
            call -> average(Rows.of(call), call, 0))
        .alias("mean");
    functions.declare(
        AGGREGATE,
        "try_avg(expr)",
        "The mean of the values, or NULL if their sum overflows.",
        call -> average(Rows.of(call), call, 0));
  }

  /** Returns the mean of one of the call's arguments. */
  static RexNode average(Rows rows, Call call, int index) {
    return new Sums(rows, call, index).average();
  }

  private RexNode sum() {
    if (type.isFloatingPoint()) {
      return rows.aggregate("sum", DOUBLE, call.context().cast(value, DOUBLE));
    } else if (type instanceof DecimalType decimal) {
      return decimalSum(decimal);
    } else if (type instanceof IntervalType) {
      return intervalSum();
    } else if (type != BIGINT || raises()) {
      return rows.aggregate("sum", BIGINT, value);
    }
    RexNode total = rows.aggregate("sum", WIDEST_INTEGER, value);
    if (trying) {
      return rows.finish(BIGINT, total, gains())
          .java(arguments -> fitsInAnyOrder(arguments, Long.SIZE) ? arguments.asLong(0) : null);
    }
    return rows.finish(BIGINT, total)
        .sql(SqlForms.orJava("TRY_CAST($0 AS BIGINT)"))
        .java(arguments -> arguments.asLong(0));
  }

  /** Returns the sum of the positive values, which is the highest that a running total can get. */
  private RexNode gains() {
    RexNode zero = new Literal(type, interval(0, type.kind() == DataType.Kind.YEAR_MONTH_INTERVAL));
    return call.invoke(
        "coalesce",
        rows.where(call.invoke(">", value, zero)).aggregate("sum", WIDEST_INTEGER, value),
        new Literal(WIDEST_INTEGER, BigDecimal.ZERO));
  }

  private boolean fitsInAnyOrder(Arguments totalAndGains, int bits) {
    return fitsInAnyOrder(
        totalAndGains.asDecimal(0),
        totalAndGains.asDecimal(1),
        sum -> sum.toBigInteger().bitLength() < bits);
  }

  /** Spark gives NULL if a running total overflows, so some sums have no one answer. */
  private boolean fitsInAnyOrder(BigDecimal total, BigDecimal gains, Predicate<BigDecimal> fits) {
    if (fits.test(total) && !(fits.test(gains) && fits.test(total.subtract(gains)))) {
      throw Condition.NOT_SUPPORTED.error(
          "Whether "
              + Quoting.name(call.name())
              + " overflows here depends on the order of the rows. Cast the values to a type with more room.");
    }
    return fits.test(total);
  }

  private RexNode average() {
    if (type instanceof DecimalType decimal) {
      return decimalAverage(decimal);
    } else if (type instanceof IntervalType) {
      boolean months = type.kind() == DataType.Kind.YEAR_MONTH_INTERVAL;
      return rows.finish(
              months ? IntervalType.YEAR_TO_MONTH : IntervalType.DAY_TO_SECOND,
              intervalSum(),
              rows.count(value))
          .java(
              arguments ->
                  interval(
                      BigDecimal.valueOf(arguments.asLong(0))
                          .divide(BigDecimal.valueOf(arguments.asLong(1)), RoundingMode.HALF_UP)
                          .longValue(),
                      months));
    }
    return rows.aggregate("avg", DOUBLE, call.context().cast(value, DOUBLE));
  }

  private RexNode decimalSum(DecimalType decimal) {
    DecimalType result = widened(decimal, DIGITS_ADDED_BY_SUM, 0);
    return decimal.precision() <= SAFE_DIGITS || raises()
        ? rows.aggregate("sum", result, value)
        : unfailingSum(decimal, result);
  }

  /** The engine adds the values that cannot make it fail, and Java adds the rare others. */
  private RexNode unfailingSum(DecimalType decimal, DecimalType result) {
    BigDecimal limit = new BigDecimal(BigInteger.TEN.pow(SAFE_DIGITS), decimal.scale());
    RexNode small =
        call.invoke(
            "between", value, new Literal(decimal, limit.negate()), new Literal(decimal, limit));
    RexNode smallSum = rows.where(small).aggregate("sum", result, value);
    RexNode large = rows.where(call.invoke("not", small)).list(value);
    return rows.finish(result, smallSum, large)
        .acceptingNull()
        .sql("CASE WHEN $1 IS NULL THEN $0 ELSE $java END")
        .java(
            arguments -> {
              if (arguments.isNull(1)) {
                return arguments.get(0);
              }
              BigDecimal start = arguments.isNull(0) ? BigDecimal.ZERO : arguments.asDecimal(0);
              List<BigDecimal> parts =
                  Stream.concat(
                          Stream.of(start),
                          arguments.asList(1).stream().map(BigDecimal.class::cast))
                      .toList();
              BigDecimal total = parts.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
              BigDecimal gains =
                  parts.stream()
                      .filter(part -> part.signum() > 0)
                      .reduce(BigDecimal.ZERO, BigDecimal::add);
              return fitsInAnyOrder(total, gains, sum -> Decimals.fit(sum, result) != null)
                  ? Decimals.fit(total, result)
                  : null;
            });
  }

  private RexNode decimalAverage(DecimalType decimal) {
    DecimalType result = widened(decimal, DIGITS_ADDED_BY_AVERAGE, DIGITS_ADDED_BY_AVERAGE);
    boolean raises = raises();
    double unit = Math.pow(10, decimal.scale());
    return rows.finish(result, decimalSum(decimal), rows.count(value))
        .java(
            arguments -> {
              BigDecimal sum = arguments.asDecimal(0);
              BigDecimal mean =
                  result.precision() <= DOUBLE_DIGITS
                      ? BigDecimal.valueOf(
                          sum.unscaledValue().doubleValue() / arguments.asDouble(1) / unit)
                      : sum.divide(
                          BigDecimal.valueOf(arguments.asLong(1)),
                          result.scale(),
                          RoundingMode.HALF_UP);
              BigDecimal fitted = Decimals.fit(mean, result);
              if (fitted == null && raises) {
                throw Decimals.outOfRange(mean, result);
              }
              return fitted;
            });
  }

  /** An interval overflows with an error even when ANSI is off. */
  private RexNode intervalSum() {
    boolean months = type.kind() == DataType.Kind.YEAR_MONTH_INTERVAL;
    int bits = months ? Integer.SIZE : Long.SIZE;
    RexNode total = rows.aggregate("sum", WIDEST_INTEGER, value);
    if (trying) {
      return rows.finish(type, total, gains())
          .java(
              arguments ->
                  fitsInAnyOrder(arguments, bits) ? interval(arguments.asLong(0), months) : null);
    }
    return rows.finish(type, total)
        .java(
            arguments -> {
              if (arguments.asDecimal(0).toBigInteger().bitLength() < bits) {
                return interval(arguments.asLong(0), months);
              }
              throw Condition.INTERVAL_ARITHMETIC_OVERFLOW.error(
                  "The sum does not fit " + type.sql() + ". Use try_sum or try_avg to get NULL.");
            });
  }

  private boolean raises() {
    return call.ansi() && !trying;
  }

  private static Object interval(long length, boolean months) {
    if (months) {
      return (int) length;
    }
    return length;
  }

  private static DecimalType widened(DecimalType type, int digits, int fractionDigits) {
    return new DecimalType(
        Math.min(type.precision() + digits, DecimalType.MAX_PRECISION),
        Math.min(type.scale() + fractionDigits, DecimalType.MAX_PRECISION));
  }
}
