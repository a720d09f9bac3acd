package dev.tarn.function.sketch;

import static java.util.Objects.requireNonNull;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.value.Values;
import java.util.ArrayList;
import java.util.List;
import org.apache.datasketches.common.Family;
import org.apache.datasketches.memory.Memory;
import org.apache.datasketches.tuple.AnotB;
import org.apache.datasketches.tuple.Intersection;
import org.apache.datasketches.tuple.Sketch;
import org.apache.datasketches.tuple.Sketches;
import org.apache.datasketches.tuple.TupleSketchIterator;
import org.apache.datasketches.tuple.Union;
import org.apache.datasketches.tuple.UpdatableSketch;
import org.apache.datasketches.tuple.UpdatableSketchBuilder;
import org.apache.datasketches.tuple.UpdatableSummary;
import org.jspecify.annotations.Nullable;

/** Makes and combines the bytes of tuple sketches. A size is a power of two. */
record TupleSketches<N extends Number, S extends UpdatableSummary<N>>(Summaries<N, S> summaries) {

  /** Takes structs of a key and a number. */
  byte[] build(List<@Nullable Object> pairs, DataType keyType, int size) {
    UpdatableSketch<N, S> sketch =
        new UpdatableSketchBuilder<>(summaries.factory()).setNominalEntries(1 << size).build();
    for (Object pair : pairs) {
      List<@Nullable Object> parts = Values.list(requireNonNull(pair));
      Object key = parts.get(0);
      if (key != null && parts.get(1) != null) {
        sketch.update(SketchKeys.bytes(key, keyType), summaries.type().cast(parts.get(1)));
      }
    }
    // As in Spark's last stage, a union cuts the sketch to its size.
    return union(List.of(sketch.compact().toByteArray()), size);
  }

  byte[] union(List<@Nullable Object> sketches, int size) {
    Union<S> union = new Union<>(1 << size, summaries.operations());
    sketches.forEach(bytes -> union.union(read(requireNonNull(bytes))));
    return union.getResult().toByteArray();
  }

  byte[] unionWithTheta(Object tuple, Object theta, int size) {
    return new Union<>(1 << size, summaries.operations())
        .union(read(tuple), ThetaFunctions.read(theta), summaries.factory().newSummary())
        .toByteArray();
  }

  byte[] intersection(List<@Nullable Object> sketches) {
    Intersection<S> intersection = new Intersection<>(summaries.operations());
    sketches.forEach(bytes -> intersection.intersect(read(requireNonNull(bytes))));
    return (intersection.hasResult() ? intersection.getResult() : Sketches.createEmptySketch())
        .toByteArray();
  }

  byte[] intersectionWithTheta(Object tuple, Object theta) {
    return new Intersection<>(summaries.operations())
        .intersect(read(tuple), ThetaFunctions.read(theta), summaries.factory().newSummary())
        .toByteArray();
  }

  byte[] difference(Object first, Object second) {
    return AnotB.aNotB(read(first), read(second)).toByteArray();
  }

  byte[] differenceWithTheta(Object tuple, Object theta) {
    return AnotB.aNotB(read(tuple), ThetaFunctions.read(theta)).toByteArray();
  }

  Object total(Object sketch) {
    List<S> all = new ArrayList<>();
    for (TupleSketchIterator<S> entries = read(sketch).iterator(); entries.next(); ) {
      all.add(entries.getSummary());
    }
    return summaries.total().apply(all);
  }

  Sketch<S> read(Object bytes) {
    Sketching.refuseFamily(
        bytes, Family.COMPACT, Condition.TUPLE_INVALID_INPUT_SKETCH_BUFFER_FAMILY);
    return Sketching.read(
        bytes,
        given -> Sketches.heapifySketch(Memory.wrap(given), summaries.reader()),
        Condition.TUPLE_INVALID_INPUT_SKETCH_BUFFER);
  }
}
