package dev.tarn.engine.duckdb.bridge;

import java.nio.ByteBuffer;
import org.duckdb.DuckDBWritableVector;

/** Writes straight into a vector of numbers, dates or timestamps. */
final class FixedWidthSlots {
  private final ByteBuffer data;
  private final ByteBuffer validity;
  private final int width;

  FixedWidthSlots(DuckDBWritableVector vector) {
    data = DriverFields.WRITABLE_DATA.of(vector);
    validity = DriverFields.WRITABLE_VALIDITY.of(vector);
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
