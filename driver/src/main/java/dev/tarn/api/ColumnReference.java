package dev.tarn.api;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The column or nested field that a {@link TableChange} is about.
 *
 * @param path the column's name, then the names that lead to a field inside it; {@code element},
 *     {@code key} and {@code value} lead into arrays and maps
 * @param expected the column as the caller last saw it, or null to go by name alone. A change is
 *     refused if the column, or a field inside it, has since been dropped and added again.
 */
public record ColumnReference(List<String> path, @Nullable Column expected) {
  /** Copies the path, and checks that it names something. */
  public ColumnReference {
    path = List.copyOf(path);
    if (path.isEmpty()) {
      throw new IllegalArgumentException("A column reference needs a name");
    }
  }

  /** Refers to a column, or to a field inside it, by name alone. */
  public static ColumnReference of(String... path) {
    return new ColumnReference(List.of(path), null);
  }

  /** Refers to a column that was read from a table, or to a field inside it. */
  public static ColumnReference of(Column column, String... fields) {
    return new ColumnReference(
        Stream.concat(Stream.of(column.name()), Stream.of(fields)).toList(), column);
  }
}
