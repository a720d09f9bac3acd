package dev.tarn.storage.partition;

import dev.tarn.value.Values;
import org.jspecify.annotations.Nullable;

/**
 * What a log says of one column's values in one file. It may allow values that the file lacks.
 *
 * @param least null if unknown, as is {@code greatest}
 */
public record Bounds(
    @Nullable Object least, @Nullable Object greatest, boolean mayBeNull, boolean mayHaveValue) {
  public static final Bounds UNKNOWN = new Bounds(null, null, true, true);

  /** Returns the bounds of a column that has one value in all rows. */
  public static Bounds exactly(@Nullable Object value) {
    return new Bounds(value, value, value == null, value != null);
  }

  /** Returns whether every row has this value. */
  public boolean isOnly(@Nullable Object value) {
    return value == null
        ? !mayHaveValue
        : !mayBeNull && Values.compare(least, value) == 0 && Values.compare(greatest, value) == 0;
  }

  /** Returns whether some row may have this value. */
  public boolean allows(@Nullable Object value) {
    return value == null
        ? mayBeNull
        : mayHaveValue
            && Values.compare(least, value) <= 0
            && (greatest == null || Values.compare(value, greatest) <= 0);
  }
}
