package dev.tarn.api;

import org.jspecify.annotations.Nullable;

/**
 * One field of a struct.
 *
 * @param name the field's name
 * @param dataType the field's type
 * @param nullable whether the field may be NULL
 * @param comment the field's comment, if it has one
 * @param metadataInJSON a JSON object of further facts, if there are any
 */
public record StructField(
    String name,
    DataType dataType,
    boolean nullable,
    @Nullable String comment,
    @Nullable String metadataInJSON) {
  /** Makes a nullable field with no comment and no metadata. */
  public StructField(String name, DataType dataType) {
    this(name, dataType, true, null, null);
  }

  /** Returns this field under another name. */
  public StructField withName(String newName) {
    return new StructField(newName, dataType, nullable, comment, metadataInJSON);
  }

  /** Returns this field with another type. */
  public StructField withType(DataType newType) {
    return new StructField(name, newType, nullable, comment, metadataInJSON);
  }

  String sql() {
    return Quoting.nameIfNeeded(name)
        + ": "
        + dataType.sql()
        + (nullable ? "" : " NOT NULL")
        + (comment == null ? "" : " COMMENT " + Quoting.string(comment));
  }
}
