package dev.tarn.function.math;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.DOUBLE;
import static dev.tarn.api.SimpleType.INT;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.IntervalType;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.SqlForms;
import dev.tarn.function.core.DecimalArithmetic;
import dev.tarn.value.WholeNumbers;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions of the size and the sign of a number. */
public final class MagnitudeFunctions {
  private static final int LARGEST_FACTORIAL = 20;

  private MagnitudeFunctions() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "abs(expr)", "The absolute value of a number or an interval.", MagnitudeFunctions::abs);
    functions
        .scalar(
            "signum(expr)",
            "-1, 0 or 1, as the number or interval is negative, zero or positive.",
            MagnitudeFunctions::signum)
        .alias("sign")
        .labelled(RealFunctions.capitalized("signum"));
    functions.scalar(
        "factorial(n)",
        "The factorial of a number from 0 to 20, or else NULL.",
        call -> call.takes(INT).returns(BIGINT).java(arguments -> factorial(arguments.asInt(0))));
    functions.scalar(
        "width_bucket(value, min, max, numBucket)",
        "Which of numBucket equal parts of the range holds the value, counting from 1.",
        MagnitudeFunctions::widthBucket);
  }

  private static RexNode abs(Call call) {
    DataType type = call.type(0) instanceof IntervalType ? call.type(0) : call.numeric(0);
    if (type instanceof DecimalType decimal) {
      return DecimalArithmetic.negating(call, decimal, "abs($0)")
          .java(
              arguments ->
                  arguments.asDecimal(0).signum() < 0
                      ? DecimalArithmetic.negate(arguments.asDecimal(0), decimal)
                      : arguments.get(0));
    } else if (type.isFloatingPoint()) {
      return call.returns(type).sql("abs($0)").java(arguments -> absOfFraction(arguments.value(0)));
    }
    long least = WholeNumbers.least(type);
    boolean wraps = !call.ansi() && type.isIntegral();
    return call.returns(type)
        .sql(SqlForms.unless("$0 = " + least, "abs($0)"))
        .java(
            arguments -> {
              long number = arguments.asLong(0);
              if (number == least && !wraps) {
                throw Condition.ARITHMETIC_OVERFLOW.error(
                    "The absolute value of the least "
                        + type.sql()
                        + " does not fit that type. Use a wider one.");
              }
              return WholeNumbers.wrap(Math.abs(number), type);
            });
  }

  private static Object absOfFraction(Object number) {
    if (number instanceof Float single) {
      return Math.abs(single);
    }
    return Math.abs((Double) number);
  }

  private static RexNode signum(Call call) {
    if (!(call.type(0) instanceof IntervalType)) {
      call.takes(DOUBLE);
    }
    return call.returns(DOUBLE)
        .sql("CASE WHEN sign($0) = 0 THEN CAST($0 AS DOUBLE) ELSE CAST(sign($0) AS DOUBLE) END")
        .java(arguments -> Math.signum(arguments.asDouble(0)));
  }

  private static @Nullable Long factorial(int n) {
    return n < 0 || n > LARGEST_FACTORIAL
        ? null
        : LongStream.rangeClosed(1, n).reduce(1, Math::multiplyExact);
  }

  private static RexNode widthBucket(Call call) {
    if (IntStream.range(0, 3).anyMatch(i -> call.type(i) instanceof IntervalType)) {
      call.unify(i -> i < 3);
      call.coerce(3, BIGINT);
    } else {
      call.takes(DOUBLE, DOUBLE, DOUBLE, BIGINT);
    }
    return call.returns(BIGINT)
        .java(
            arguments ->
                bucket(
                    arguments.asDouble(0),
                    arguments.asDouble(1),
                    arguments.asDouble(2),
                    arguments.asLong(3)));
  }

  private static @Nullable Long bucket(double value, double from, double to, long count) {
    if (count <= 0
        || count == Long.MAX_VALUE
        || Double.isNaN(value)
        || from == to
        || !Double.isFinite(from)
        || !Double.isFinite(to)) {
      return null;
    } else if (from > to) {
      return bucket(-value, -from, -to, count);
    } else if (value < from) {
      return 0L;
    }
    return (value >= to ? count : (long) ((double) count * (value - from) / (to - from))) + 1;
  }
}
