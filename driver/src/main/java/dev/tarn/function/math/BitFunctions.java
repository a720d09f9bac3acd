package dev.tarn.function.math;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.BINARY;
import static dev.tarn.api.SimpleType.BOOLEAN;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.TINYINT;
import static dev.tarn.api.SimpleType.VOID;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.function.Call;
import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import dev.tarn.function.SqlForms;
import dev.tarn.value.WholeNumbers;
import java.util.BitSet;
import java.util.function.LongBinaryOperator;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Operators and functions on the bits of whole numbers. */
public final class BitFunctions {
  private static final long BITS_PER_BITMAP = 32_768;

  private BitFunctions() {}

  public static void declare(Declarations functions) {
    declareOperators(functions);
    declareShift(
        functions,
        "shiftleft",
        "<<",
        "Shifts the bits left.",
        null,
        (bits, count) -> bits << count,
        false);
    declareShift(
        functions,
        "shiftright",
        ">>",
        "Shifts the bits right, keeping the sign.",
        "CAST($0 >> ($1 & %s) AS $type)",
        (bits, count) -> bits >> count,
        false);
    declareShift(
        functions,
        "shiftrightunsigned",
        ">>>",
        "Shifts the bits right, filling with zeros.",
        null,
        (bits, count) -> bits >>> count,
        true);
    functions.scalar(
        "bit_count(expr)", "The number of bits that are set, of 64.", BitFunctions::bitCount);
    functions
        .scalar(
            "bit_get(expr, pos)",
            "The bit at a position, counting from 0 at the right.",
            BitFunctions::bitGet)
        .alias("getbit");
    declareBitmaps(functions);
  }

  private static void declareOperators(Declarations functions) {
    declareLogic(
        functions,
        "&",
        "The bits that are set in both numbers.",
        "($0 & $1)",
        (left, right) -> left & right);
    declareLogic(
        functions,
        "|",
        "The bits that are set in either number.",
        "($0 | $1)",
        (left, right) -> left | right);
    declareLogic(
        functions,
        "^",
        "The bits that are set in just one number.",
        "xor($0, $1)",
        (left, right) -> left ^ right);
    functions
        .scalar(
            "~(expr)",
            "The number with every bit flipped.",
            call -> {
              DataType type = integral(call, 0);
              return call.returns(type)
                  .sql("(~ $0)")
                  .java(arguments -> WholeNumbers.wrap(~arguments.asLong(0), type));
            })
        .labelled((name, arguments) -> name + arguments.get(0));
  }

  private static void declareLogic(
      Declarations functions,
      String symbol,
      String description,
      String sql,
      LongBinaryOperator java) {
    functions
        .scalar(
            symbol + "(left, right)",
            description,
            call -> {
              call.unify();
              DataType type = integral(call, 0);
              return call.cast(1, type)
                  .returns(type)
                  .sql(sql)
                  .java(
                      arguments ->
                          WholeNumbers.wrap(
                              java.applyAsLong(arguments.asLong(0), arguments.asLong(1)), type));
            })
        .labelled(infix(symbol));
  }

  /** The count is taken modulo the width of the type, as in Java. */
  private static void declareShift(
      Declarations functions,
      String name,
      String symbol,
      String description,
      @Nullable String sql,
      LongBinaryOperator java,
      boolean unsigned) {
    functions
        .scalar(
            name + "(expr, count)",
            description,
            call -> {
              DataType type = call.coerce(0, INT, BIGINT).coerce(1, INT).type(0);
              int countMask = WholeNumbers.bits(type) - 1;
              long valueMask = unsigned ? -1L >>> (Long.SIZE - WholeNumbers.bits(type)) : -1L;
              return call.returns(type)
                  .sql(sql == null ? null : sql.formatted(countMask))
                  .java(
                      arguments ->
                          WholeNumbers.wrap(
                              java.applyAsLong(
                                  arguments.asLong(0) & valueMask, arguments.asInt(1) & countMask),
                              type));
            })
        .alias(symbol)
        .labelled(infix(symbol));
  }

  private static void declareBitmaps(Declarations functions) {
    functions.scalar(
        "bitmap_bucket_number(expr)",
        "The number of the bitmap that holds a value.",
        call ->
            call.takes(BIGINT)
                .returns(BIGINT)
                .java(
                    arguments -> {
                      long value = arguments.asLong(0);
                      return value > 0
                          ? 1 + (value - 1) / BITS_PER_BITMAP
                          : value / BITS_PER_BITMAP;
                    }));
    functions.scalar(
        "bitmap_bit_position(expr)",
        "The position of a value in its bitmap.",
        call ->
            call.takes(BIGINT)
                .returns(BIGINT)
                .java(
                    arguments -> {
                      long value = arguments.asLong(0);
                      return (value > 0 ? value - 1 : -value) % BITS_PER_BITMAP;
                    }));
    functions.scalar(
        "bitmap_count(bitmap)",
        "The number of bits that are set in a bitmap.",
        call -> {
          if (call.type(0) != BINARY) {
            throw call.mismatch(0, "BINARY");
          }
          return call.returns(BIGINT)
              .java(arguments -> (long) BitSet.valueOf(arguments.asBytes(0)).cardinality());
        });
  }

  private static RexNode bitCount(Call call) {
    if (call.type(0) != BOOLEAN) {
      integral(call, 0);
    }
    return call.cast(0, BIGINT)
        .returns(INT)
        .sql("CAST(bit_count($0) AS INTEGER)")
        .java(arguments -> Long.bitCount(arguments.asLong(0)));
  }

  private static RexNode bitGet(Call call) {
    int width = WholeNumbers.bits(integral(call, 0));
    return call.coerce(1, INT)
        .returns(TINYINT)
        .sql(SqlForms.unless("$1 < 0 OR $1 >= " + width, "CAST(($0 >> $1) & 1 AS TINYINT)"))
        .java(
            arguments -> {
              int position = arguments.asInt(1);
              if (position < 0 || position >= width) {
                throw Condition.INVALID_PARAMETER_VALUE.error(
                    "The bit position must be from 0 to "
                        + (width - 1)
                        + ", not "
                        + position
                        + ".");
              }
              return (byte) ((arguments.asLong(0) >> position) & 1);
            });
  }

  private static DataType integral(Call call, int index) {
    if (call.type(index) == VOID) {
      call.cast(index, INT);
    } else if (!call.type(index).isIntegral()) {
      throw call.mismatch(index, "a whole number");
    }
    return call.type(index);
  }

  private static Declaration.Labeller infix(String symbol) {
    return (name, arguments) ->
        name.equals(symbol)
            ? "(" + String.join(" " + symbol + " ", arguments) + ")"
            : Declaration.callLabel(name, arguments);
  }
}
