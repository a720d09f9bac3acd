package dev.tarn.catalog;

import dev.tarn.api.DataType;
import dev.tarn.api.IdentityColumnSpec;
import dev.tarn.api.StructField;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table's column. Struct fields inside its type carry their ids in their metadata; see {@link
 * FieldIdentity}.
 *
 * @param field the name, type, nullability, comment and metadata
 * @param stored what identifies the column whatever its name; absent until the table is stored
 * @param currentDefault the SQL of the default for new rows
 * @param generationExpression the SQL of a generated column
 */
public record ColumnDefinition(
    StructField field,
    @Nullable Stored stored,
    @Nullable String currentDefault,
    @Nullable OldRowsDefault oldRowsDefault,
    @Nullable String generationExpression,
    @Nullable IdentityColumnSpec identity) {
  /**
   * The parts of a column that never change and that no other column of its table will ever have.
   *
   * @param name its name in files and partition folders
   * @param position its place in a positional format, or -1 for a partition column
   * @param elementIds the ids of array elements and map keys and values, by paths such as {@code
   *     value.element}
   */
  public record Stored(int id, String name, int position, Map<String, Integer> elementIds) {
    public Stored {
      elementIds = OrderedMaps.copyOf(elementIds);
    }
  }

  /** Returns a new column with no default. */
  public static ColumnDefinition of(StructField field) {
    return new ColumnDefinition(field, null, null, null, null, null);
  }

  public String name() {
    return field.name();
  }

  public DataType type() {
    return field.dataType();
  }

  public int id() {
    return requireStored().id();
  }

  public String storedName() {
    return requireStored().name();
  }

  public int position() {
    return requireStored().position();
  }

  public ColumnDefinition withField(StructField newField) {
    return new ColumnDefinition(
        newField, stored, currentDefault, oldRowsDefault, generationExpression, identity);
  }

  public ColumnDefinition withStored(@Nullable Stored newStored) {
    return new ColumnDefinition(
        field, newStored, currentDefault, oldRowsDefault, generationExpression, identity);
  }

  public ColumnDefinition withCurrentDefault(@Nullable String sql) {
    return new ColumnDefinition(field, stored, sql, oldRowsDefault, generationExpression, identity);
  }

  public ColumnDefinition withOldRowsDefault(@Nullable OldRowsDefault newDefault) {
    return new ColumnDefinition(
        field, stored, currentDefault, newDefault, generationExpression, identity);
  }

  private Stored requireStored() {
    if (stored == null) {
      throw new IllegalStateException("Column " + name() + " has no id yet");
    }
    return stored;
  }
}
