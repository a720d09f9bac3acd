package dev.tarn.function.aggregate;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.BINARY;
import static dev.tarn.function.Declaration.Role.AGGREGATE;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.apache.calcite.rex.RexNode;

/** The aggregates that build and combine bitmaps of 32,768 bits. */
final class Bitmaps {
  private static final int BYTES = 4096;
  private static final int BITS = BYTES * Byte.SIZE;

  private Bitmaps() {}

  static void declare(Declarations functions) {
    functions.declare(
        AGGREGATE,
        "bitmap_construct_agg(position)",
        "A bitmap with the bits at these positions set.",
        call -> fold(call, BIGINT, false, Bitmaps::set));
    functions.declare(
        AGGREGATE,
        "bitmap_or_agg(bitmap)",
        "A bitmap of the bits that are set in some bitmap.",
        call ->
            fold(call, BINARY, false, (bits, other) -> bits.or(BitSet.valueOf((byte[]) other))));
    functions.declare(
        AGGREGATE,
        "bitmap_and_agg(bitmap)",
        "A bitmap of the bits that are set in all the bitmaps.",
        call ->
            fold(call, BINARY, true, (bits, other) -> bits.and(BitSet.valueOf((byte[]) other))));
  }

  private static RexNode fold(
      Call call, DataType input, boolean initial, BiConsumer<BitSet, Object> step) {
    Rows rows = Rows.of(call).distinct();
    return rows.finish(BINARY, rows.values(call.takes(input).argument(0)))
        .acceptingNull()
        .java(
            arguments -> {
              BitSet bits = new BitSet(BITS);
              bits.set(0, BITS, initial);
              if (!arguments.isNull(0)) {
                arguments
                    .asList(0)
                    .forEach(value -> step.accept(bits, Objects.requireNonNull(value)));
              }
              return Arrays.copyOf(bits.toByteArray(), BYTES);
            });
  }

  private static void set(BitSet bits, Object value) {
    long position = (Long) value;
    if (position < 0 || position >= BITS) {
      throw Condition.INVALID_BITMAP_POSITION.error(
          "A bitmap has positions from 0 to "
              + (BITS - 1)
              + ", not "
              + position
              + ". Use bitmap_bit_position.");
    }
    bits.set((int) position);
  }
}
