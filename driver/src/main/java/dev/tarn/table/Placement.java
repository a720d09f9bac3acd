package dev.tarn.table;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a lake table's rows go into new files.
 *
 * @param stored the columns that the files hold
 * @param keys the values that all the rows of one file share
 * @param checks what each row must meet
 */
public record Placement(List<String> stored, List<Key> keys, List<Check> checks) {
  /**
   * A partition field.
   *
   * @param transform computes it from a value of the column that is not NULL; null if it is that
   *     value
   */
  public record Key(
      String column, DataType type, @Nullable Function<Object, @Nullable Object> transform) {}

  /**
   * A condition in SQL, which must be true and not NULL.
   *
   * @param rule names it for a message
   */
  public record Check(String sql, Condition violation, String rule) {}

  /** Returns the place of the key that is a column's own value, or -1. */
  public int keyOf(String column) {
    return IntStream.range(0, keys.size())
        .filter(i -> keys.get(i).transform == null && keys.get(i).column.equals(column))
        .findFirst()
        .orElse(-1);
  }
}
