package dev.tarn.function.sketch;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.function.Argument;
import dev.tarn.function.Call;
import dev.tarn.function.OperationBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;
import org.apache.datasketches.common.Family;

/** What the sketch aggregates have in common. */
final class Sketching {
  private static final int FAMILY_OFFSET = 2;

  private Sketching() {}

  /**
   * Starts an operation on a group's values that are not NULL, in their order, and the other
   * arguments.
   */
  static OperationBuilder ofGroup(Call call) {
    List<RexNode> operands = new ArrayList<>(call.arguments());
    operands.set(0, collected(call, call.argument(0)));
    return new OperationBuilder(call.name(), SimpleType.BINARY, operands);
  }

  /** Returns an array of a group's values that are not NULL, in their order. */
  static RexNode collected(Call call, RexNode value) {
    return call.context()
        .resolve("collect_list", List.of(new Argument.Value(value, null)), call.modifiers());
  }

  /** Returns an INT constant that must lie in a range. */
  static int bounded(Call call, int index, int least, int most) {
    return size(call, index, least, most, Condition.DATATYPE_MISMATCH, Condition.DATATYPE_MISMATCH);
  }

  /** Returns a constant that gives a sketch's size. */
  static int size(
      Call call, int index, int least, int most, Condition notConstant, Condition outOfRange) {
    if (call.type(index) != SimpleType.INT) {
      throw call.mismatch(index, SimpleType.INT.sql());
    } else if (!call.isConstant(index)) {
      throw notConstant.error("The size of " + Quoting.name(call.name()) + " must be a constant.");
    }
    if (call.constant(index) instanceof Integer size && size >= least && size <= most) {
      return size;
    }
    throw outOfRange.error(
        "The size of "
            + Quoting.name(call.name())
            + " must be from "
            + least
            + " to "
            + most
            + ".");
  }

  /** Requires the first arguments to be sketches. */
  static Call takesSketches(Call call, int count) {
    for (int i = 0; i < count; i++) {
      if (call.type(i) != SimpleType.BINARY && call.type(i) != SimpleType.VOID) {
        throw call.mismatch(i, "the bytes of a sketch");
      }
      call.cast(i, SimpleType.BINARY);
    }
    return call;
  }

  /** The library meets bad bytes with all kinds of unchecked failures. */
  static <T> T read(Object bytes, Function<byte[], T> reader, Condition invalid) {
    try {
      return reader.apply((byte[]) bytes);
    } catch (RuntimeException | AssertionError e) {
      throw invalid.error("The bytes are not a sketch of the kind that the function takes.", e);
    }
  }

  /** Tells a sketch of a related kind from bytes that are no sketch. */
  static void refuseFamily(Object bytes, Family other, Condition condition) {
    if (bytes instanceof byte[] given
        && given.length > FAMILY_OFFSET
        && given[FAMILY_OFFSET] == other.getID()) {
      throw condition.error("The sketch is of another kind than the function takes.");
    }
  }
}
