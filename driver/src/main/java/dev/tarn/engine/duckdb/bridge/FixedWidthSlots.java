package dev.tarn.engine.duckdb.bridge;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import org.duckdb.DuckDBWritableVector;

/**
 * The memory of a vector of numbers, dates or timestamps. The driver's own setters take a lock and
 * make objects for each value, which costs more than decoding a file does.
 */
final class FixedWidthSlots {
  private static final Field DATA;
  private static final Field VALIDITY;

  static {
    try {
      DATA = DuckDBWritableVector.class.getDeclaredField("data");
      VALIDITY = DuckDBWritableVector.class.getDeclaredField("validity");
      AccessibleObject.setAccessible(new AccessibleObject[] {DATA, VALIDITY}, true);
    } catch (NoSuchFieldException e) {
      throw new LinkageError("The class path has another version of DuckDB than Tarn needs", e);
    }
  }

  private final ByteBuffer data;
  private final ByteBuffer validity;
  private final int width;

  FixedWidthSlots(DuckDBWritableVector vector) {
    try {
      data = (ByteBuffer) DATA.get(vector);
      validity = (ByteBuffer) VALIDITY.get(vector);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
    width = data.capacity() / (int) Math.max(1, vector.rowCount());
  }

  /** Sets a row to an integer that fits the vector's type, such as a decimal's unscaled value. */
  void setInteger(int row, long value) {
    put(row, value);
    markValid(row / Long.SIZE, 1L << row);
  }

  /** Sets the first rows. */
  void setIntegers(long[] values, int rows) {
    if (width == Long.BYTES) {
      data.asLongBuffer().put(values, 0, rows);
    } else {
      for (int row = 0; row < rows; row++) {
        put(row, values[row]);
      }
    }
    for (int row = 0; row < rows; row += Long.SIZE) {
      markValid(row / Long.SIZE, -1L >>> Math.max(0, row + Long.SIZE - rows));
    }
  }

  private void markValid(int word, long bits) {
    validity.putLong(word * Long.BYTES, validity.getLong(word * Long.BYTES) | bits);
  }

  private void put(int row, long value) {
    int offset = row * width;
    switch (width) {
      case Byte.BYTES -> data.put(offset, (byte) value);
      case Short.BYTES -> data.putShort(offset, (short) value);
      case Integer.BYTES -> data.putInt(offset, (int) value);
      case Long.BYTES -> data.putLong(offset, value);
      // A 128-bit integer has its lower half first.
      default -> data.putLong(offset, value).putLong(offset + Long.BYTES, value < 0 ? -1 : 0);
    }
  }
}
