package dev.tarn.api;

import org.jspecify.annotations.Nullable;

/** One change to a table's definition, for {@link Catalog#alterTable}. None rewrites a file. */
public sealed interface TableChange {
  /** Adds a column after the last data column. */
  static TableChange addColumn(Column column) {
    return addColumn(column, ColumnPosition.LAST);
  }

  /** Adds a column at a position. */
  static TableChange addColumn(Column column, ColumnPosition position) {
    return new AddColumn(null, column, position);
  }

  /** Drops a column that was read from the table. */
  static TableChange deleteColumn(Column column) {
    return new DeleteColumn(ColumnReference.of(column), false);
  }

  /** Renames a column that was read from the table. */
  static TableChange renameColumn(Column column, String newName) {
    return new RenameColumn(ColumnReference.of(column), newName);
  }

  /** Widens the type of a column that was read from the table. */
  static TableChange updateColumnType(Column column, DataType newType) {
    return new UpdateColumnType(ColumnReference.of(column), newType);
  }

  /** Sets the comment of a column that was read from the table, or removes it if null. */
  static TableChange updateColumnComment(Column column, @Nullable String comment) {
    return new UpdateColumnComment(ColumnReference.of(column), comment);
  }

  /** Sets whether a column that was read from the table may be NULL. */
  static TableChange updateColumnNullability(Column column, boolean nullable) {
    return new UpdateColumnNullability(ColumnReference.of(column), nullable);
  }

  /** Moves a column that was read from the table. */
  static TableChange updateColumnPosition(Column column, ColumnPosition position) {
    return new UpdateColumnPosition(ColumnReference.of(column), position);
  }

  /** Sets the default of a column that was read from the table, or removes it if null. */
  static TableChange updateColumnDefaultValue(
      Column column, @Nullable ColumnDefaultValue defaultValue) {
    return new UpdateColumnDefaultValue(ColumnReference.of(column), defaultValue);
  }

  /** Sets a table property. */
  static TableChange setProperty(String key, String value) {
    return new SetProperty(key, value);
  }

  /** Removes a table property, if it is set. */
  static TableChange removeProperty(String key) {
    return new RemoveProperty(key);
  }

  /** A change to a column or a nested field that is already there. */
  sealed interface ColumnChange extends TableChange {
    /** Returns the column or field to change. */
    ColumnReference column();
  }

  /**
   * Adds a column or a field. Older rows read its default, or NULL.
   *
   * @param parent the struct that gets the field, or null to add a column to the table
   * @param column what to add; its id is ignored, as it gets a new one
   * @param position where it goes
   */
  record AddColumn(@Nullable ColumnReference parent, Column column, ColumnPosition position)
      implements TableChange {}

  /**
   * Drops a column or a field. Its values never come back, even under the same name.
   *
   * @param column what to drop
   * @param ifExists whether to do nothing if there is no such name
   */
  record DeleteColumn(ColumnReference column, boolean ifExists) implements ColumnChange {}

  /**
   * Renames a column or a field, which keeps its id and its values.
   *
   * @param column what to rename
   * @param newName its new name, unqualified
   */
  record RenameColumn(ColumnReference column, String newName) implements ColumnChange {}

  /**
   * Changes a type to one that holds every value of the old one.
   *
   * @param column what to widen
   * @param newType its new type
   */
  record UpdateColumnType(ColumnReference column, DataType newType) implements ColumnChange {}

  /**
   * Sets or removes a comment.
   *
   * @param column what to describe
   * @param comment the comment, or null for none
   */
  record UpdateColumnComment(ColumnReference column, @Nullable String comment)
      implements ColumnChange {}

  /**
   * Allows or forbids NULL. Forbidding it reads the table, and is refused if a row holds one.
   *
   * @param column what to change
   * @param nullable whether it may be NULL
   */
  record UpdateColumnNullability(ColumnReference column, boolean nullable)
      implements ColumnChange {}

  /**
   * Moves a column or a field among its neighbours.
   *
   * @param column what to move
   * @param position where it goes
   */
  record UpdateColumnPosition(ColumnReference column, ColumnPosition position)
      implements ColumnChange {}

  /**
   * Sets or removes the default for later writes. Rows that are there keep their values.
   *
   * @param column the column, which is not a nested field
   * @param defaultValue the default, or null for none
   */
  record UpdateColumnDefaultValue(ColumnReference column, @Nullable ColumnDefaultValue defaultValue)
      implements ColumnChange {}

  /**
   * Sets a property. The key {@code comment} is the table's comment.
   *
   * @param key the key, whose case matters
   * @param value the value
   */
  record SetProperty(String key, String value) implements TableChange {}

  /**
   * Removes a property, if it is set.
   *
   * @param key the key, whose case matters
   */
  record RemoveProperty(String key) implements TableChange {}
}
