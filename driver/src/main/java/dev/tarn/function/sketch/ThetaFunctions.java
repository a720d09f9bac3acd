package dev.tarn.function.sketch;

import static dev.tarn.function.Declaration.Role.AGGREGATE;
import static java.util.Objects.requireNonNull;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.OperationBuilder;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.datasketches.common.Family;
import org.apache.datasketches.memory.Memory;
import org.apache.datasketches.theta.CompactSketch;
import org.apache.datasketches.theta.Intersection;
import org.apache.datasketches.theta.SetOperation;
import org.apache.datasketches.theta.Union;
import org.apache.datasketches.theta.UpdateSketch;
import org.jspecify.annotations.Nullable;

/** Theta sketches, whose bytes are those of Spark's. */
public final class ThetaFunctions {
  private ThetaFunctions() {}

  public static void declare(Declarations functions) {
    functions.declare(
        AGGREGATE,
        "theta_sketch_agg(expr, lgNomEntries = 12)",
        "A theta sketch of the distinct values.",
        ThetaFunctions::build);
    functions.declare(
        AGGREGATE,
        "theta_union_agg(sketch, lgNomEntries = 12)",
        "The union of the theta sketches.",
        call -> {
          int size = size(call, 1);
          return Sketching.ofGroup(Sketching.takesSketches(call, 1))
              .java(arguments -> union(arguments.asList(0), size));
        });
    functions.declare(
        AGGREGATE,
        "theta_intersection_agg(sketch)",
        "The intersection of the theta sketches.",
        call ->
            Sketching.ofGroup(Sketching.takesSketches(call, 1))
                .java(arguments -> intersection(arguments.asList(0))));
    functions.scalar(
        "theta_union(first, second, lgNomEntries = 12)",
        "The union of two theta sketches.",
        call -> {
          int size = size(call, 2);
          return ofTwo(call)
              .java(arguments -> union(List.of(arguments.value(0), arguments.value(1)), size));
        });
    functions.scalar(
        "theta_intersection(first, second)",
        "The intersection of two theta sketches.",
        call ->
            ofTwo(call)
                .java(arguments -> intersection(List.of(arguments.value(0), arguments.value(1)))));
    functions.scalar(
        "theta_difference(first, second)",
        "A sketch of the values that are in the first and not in the second.",
        call ->
            ofTwo(call)
                .java(
                    arguments ->
                        SetOperation.builder()
                            .buildANotB()
                            .aNotB(read(arguments.value(0)), read(arguments.value(1)))
                            .toByteArrayCompressed()));
    functions.scalar(
        "theta_sketch_estimate(sketch)",
        "The number of distinct values that a theta sketch estimates.",
        call ->
            Sketching.takesSketches(call, 1)
                .returns(SimpleType.BIGINT)
                .java(arguments -> Math.round(read(arguments.value(0)).getEstimate())));
  }

  private static RexNode build(Call call) {
    DataType type = call.type(0);
    if (!SketchKeys.TYPES.contains(type)) {
      throw call.mismatch(0, "a number, a string, bytes or an array of integers");
    }
    int size = size(call, 1);
    return Sketching.ofGroup(call)
        .java(
            arguments -> {
              UpdateSketch sketch = UpdateSketch.builder().setLogNominalEntries(size).build();
              arguments
                  .asList(0)
                  .forEach(value -> sketch.update(SketchKeys.bytes(requireNonNull(value), type)));
              return sketch.rebuild().compact().toByteArrayCompressed();
            });
  }

  private static byte[] union(List<@Nullable Object> sketches, int size) {
    Union union = SetOperation.builder().setLogNominalEntries(size).buildUnion();
    sketches.forEach(bytes -> union.union(read(requireNonNull(bytes))));
    return union.getResult().toByteArrayCompressed();
  }

  private static byte[] intersection(List<@Nullable Object> sketches) {
    if (sketches.isEmpty()) {
      throw Condition.INVALID_OPERATION.error(
          "The intersection of no sketches would hold every value.");
    }
    Intersection intersection = SetOperation.builder().buildIntersection();
    sketches.forEach(bytes -> intersection.intersect(read(requireNonNull(bytes))));
    return intersection.getResult().toByteArrayCompressed();
  }

  private static OperationBuilder ofTwo(Call call) {
    return Sketching.takesSketches(call, 2).returns(SimpleType.BINARY);
  }

  private static int size(Call call, int index) {
    return Sketching.size(
        call,
        index,
        4,
        26,
        Condition.THETA_LG_NOM_ENTRIES_MUST_BE_CONSTANT,
        Condition.SKETCH_INVALID_LG_NOM_ENTRIES);
  }

  static CompactSketch read(Object bytes) {
    Sketching.refuseFamily(bytes, Family.TUPLE, Condition.THETA_INVALID_INPUT_SKETCH_BUFFER_FAMILY);
    return Sketching.read(
        bytes,
        given -> CompactSketch.heapify(Memory.wrap(given)),
        Condition.THETA_INVALID_INPUT_SKETCH_BUFFER);
  }
}
