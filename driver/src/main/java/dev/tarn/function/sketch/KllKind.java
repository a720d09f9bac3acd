package dev.tarn.function.sketch;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.apache.datasketches.kll.KllFloatsSketch;
import org.apache.datasketches.kll.KllLongsSketch;
import org.apache.datasketches.kll.KllSketch;
import org.apache.datasketches.memory.Memory;

/**
 * The library has a KLL sketch for each type of value, with no methods in common for the values.
 */
enum KllKind {
  BIGINT(SimpleType.BIGINT),
  FLOAT(SimpleType.FLOAT),
  DOUBLE(SimpleType.DOUBLE);

  final SimpleType type;

  KllKind(SimpleType type) {
    this.type = type;
  }

  boolean holds(DataType values) {
    return values == type
        || values == SimpleType.VOID
        || (this == BIGINT ? values.isIntegral() : values == SimpleType.FLOAT);
  }

  KllSketch create(int size) {
    return switch (this) {
      case BIGINT -> KllLongsSketch.newHeapInstance(size);
      case FLOAT -> KllFloatsSketch.newHeapInstance(size);
      case DOUBLE -> KllDoublesSketch.newHeapInstance(size);
    };
  }

  KllSketch read(Object bytes) {
    return Sketching.read(
        bytes,
        given ->
            switch (this) {
              case BIGINT -> KllLongsSketch.heapify(Memory.wrap(given));
              case FLOAT -> KllFloatsSketch.heapify(Memory.wrap(given));
              case DOUBLE -> KllDoublesSketch.heapify(Memory.wrap(given));
            },
        Condition.KLL_INVALID_INPUT_SKETCH_BUFFER);
  }

  byte[] bytes(KllSketch sketch) {
    return switch (this) {
      case BIGINT -> ((KllLongsSketch) sketch).toByteArray();
      case FLOAT -> ((KllFloatsSketch) sketch).toByteArray();
      case DOUBLE -> ((KllDoublesSketch) sketch).toByteArray();
    };
  }

  void add(KllSketch sketch, Number value) {
    switch (this) {
      case BIGINT -> ((KllLongsSketch) sketch).update(value.longValue());
      case FLOAT -> ((KllFloatsSketch) sketch).update(value.floatValue());
      case DOUBLE -> ((KllDoublesSketch) sketch).update(value.doubleValue());
    }
  }

  Object quantile(KllSketch sketch, double rank) {
    return switch (this) {
      case BIGINT -> ((KllLongsSketch) sketch).getQuantile(rank);
      case FLOAT -> ((KllFloatsSketch) sketch).getQuantile(rank);
      case DOUBLE -> ((KllDoublesSketch) sketch).getQuantile(rank);
    };
  }

  double rank(KllSketch sketch, Number value) {
    return switch (this) {
      case BIGINT -> ((KllLongsSketch) sketch).getRank(value.longValue());
      case FLOAT -> ((KllFloatsSketch) sketch).getRank(value.floatValue());
      case DOUBLE -> ((KllDoublesSketch) sketch).getRank(value.doubleValue());
    };
  }
}
