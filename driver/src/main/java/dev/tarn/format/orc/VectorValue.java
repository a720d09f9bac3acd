package dev.tarn.format.orc;

import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.jspecify.annotations.Nullable;

/** Takes a value of one type out of ORC's vectors. */
@FunctionalInterface
interface VectorValue {
  /** Returns the value in a slot that is not NULL. */
  Object at(ColumnVector vector, int slot);

  default @Nullable Object get(ColumnVector vector, int row) {
    int slot = slot(vector, row);
    return isNull(vector, slot) ? null : at(vector, slot);
  }

  /** ORC calls a run of 0.0 and -0.0 repeating, but fills all of its slots. */
  static int slot(ColumnVector vector, int row) {
    return vector.isRepeating && !(vector.noNulls && vector instanceof DoubleColumnVector)
        ? 0
        : row;
  }

  static boolean isNull(ColumnVector vector, int slot) {
    return !vector.noNulls && vector.isNull[slot];
  }
}
