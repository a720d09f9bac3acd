package dev.tarn.format;

import org.jspecify.annotations.Nullable;

/**
 * The place that a reader fills. Each cell is set at most once per read, and every cell of a
 * counted row is set. The typed setters spare a reader the boxing of {@link #set}.
 */
public interface Batch {
  int capacity();

  /** Sets any value, or NULL. */
  void set(int column, int row, @Nullable Object value);

  /**
   * Sets an integer, a date, a timestamp, a year-month or day-time interval, or the unscaled value
   * of a decimal of up to 18 digits. The value must fit the column.
   */
  void setLong(int column, int row, long value);

  /** Sets the first rows of a column as {@link #setLong} would. */
  default void setLongs(int column, long[] values, int rows) {
    for (int row = 0; row < rows; row++) {
      setLong(column, row, values[row]);
    }
  }

  /** Sets a FLOAT or a DOUBLE. */
  void setDouble(int column, int row, double value);

  /** Sets a STRING from bytes that the caller may reuse afterwards. */
  void setUtf8(int column, int row, byte[] bytes, int offset, int length);
}
