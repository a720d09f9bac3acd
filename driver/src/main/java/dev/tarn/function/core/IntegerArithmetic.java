package dev.tarn.function.core;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.INT;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.TarnException;
import dev.tarn.function.Call;
import dev.tarn.value.WholeNumbers;
import java.math.BigInteger;
import org.apache.calcite.rex.RexNode;

/** Arithmetic on two integers of one type. */
final class IntegerArithmetic {
  private IntegerArithmetic() {}

  static RexNode resolve(String operator, Call call, DataType type) {
    return Arithmetic.isDivision(operator)
        ? divide(operator, call, type)
        : combine(operator, call, type);
  }

  static RexNode negate(Call call, DataType type) {
    Overflow overflow = Overflow.of(call);
    long least = -1L << (WholeNumbers.bits(type) - 1);
    return call.returns(type)
        .sql("CASE WHEN $0 = " + least + " THEN $java ELSE -$0 END")
        .java(
            arguments -> {
              long value = arguments.asLong(0);
              return value == least && overflow == Overflow.FAIL
                  ? overflow.failOrNull(
                      () -> overflowed(Condition.ARITHMETIC_OVERFLOW, "-(" + value + ")", type))
                  : WholeNumbers.wrap(-value, type);
            });
  }

  private static RexNode combine(String operator, Call call, DataType type) {
    Overflow overflow = Overflow.of(call);
    String wide = "CAST($0 AS " + (type == BIGINT ? "HUGEINT" : "BIGINT") + ") " + operator + " $1";
    BigInteger half = BigInteger.ONE.shiftLeft(WholeNumbers.bits(type) - 1);
    String template =
        switch (overflow) {
          case FAIL -> "$0 " + operator + " $1";
          case NULL -> "TRY_CAST(" + wide + " AS $type)";
          case WRAP ->
              "CAST((("
                  + wide
                  + " + "
                  + half
                  + ") & "
                  + half.shiftLeft(1).subtract(BigInteger.ONE)
                  + ") - "
                  + half
                  + " AS $type)";
        };
    Condition condition =
        WholeNumbers.bits(type) < Integer.SIZE
            ? Condition.BINARY_ARITHMETIC_OVERFLOW
            : Condition.ARITHMETIC_OVERFLOW;
    char symbol = operator.charAt(0);
    return call.returns(type)
        .sql(template)
        .java(
            arguments -> {
              long left = arguments.asLong(0);
              long right = arguments.asLong(1);
              long result =
                  symbol == '+' ? left + right : symbol == '-' ? left - right : left * right;
              Number narrowed = WholeNumbers.wrap(result, type);
              if (overflow == Overflow.WRAP
                  || (narrowed.longValue() == result && !wrapped(symbol, left, right, result))) {
                return narrowed;
              }
              return overflow.failOrNull(
                  () -> overflowed(condition, left + " " + operator + " " + right, type));
            });
  }

  private static boolean wrapped(char symbol, long left, long right, long result) {
    return switch (symbol) {
      case '+' -> (result < left) != (right < 0);
      case '-' -> (result > left) != (right < 0);
      default -> Math.multiplyHigh(left, right) != result >> (Long.SIZE - 1);
    };
  }

  private static RexNode divide(String operator, Call call, DataType type) {
    Overflow overflow = Overflow.of(call);
    String plain =
        switch (operator) {
          case "div" -> "$0 // $1";
          case "%" -> "$0 % $1";
          default -> "CASE WHEN $0 % $1 < 0 THEN $0 % $1 + $1 ELSE $0 % $1 END";
        };
    String rare = operator.equals("pmod") ? "$1 <= 0" : "$1 IN (0, -1)";
    return call.returns(type)
        .sql(
            Arithmetic.isPositiveConstant(call.argument(1))
                ? plain
                : "CASE WHEN " + rare + " THEN $java ELSE " + plain + " END")
        .java(
            arguments -> {
              long left = arguments.asLong(0);
              long right = arguments.asLong(1);
              if (right == 0) {
                return operator.equals("div")
                    ? overflow.divisionByZero()
                    : overflow.remainderByZero();
              } else if (!operator.equals("div")) {
                long remainder = left % right;
                long shifted = type == INT ? (int) (remainder + right) : remainder + right;
                return WholeNumbers.wrap(
                    operator.equals("pmod") && remainder < 0 ? shifted % right : remainder, type);
              } else if (left == Long.MIN_VALUE && right == -1 && overflow == Overflow.FAIL) {
                throw overflowed(Condition.ARITHMETIC_OVERFLOW, left + " DIV " + right, type);
              }
              return left / right;
            });
  }

  static TarnException overflowed(Condition condition, String calculation, DataType type) {
    return condition.error(
        calculation
            + " does not fit in "
            + type.sql()
            + ". Cast an operand to a wider type, or use a try_ function to get NULL.");
  }
}
