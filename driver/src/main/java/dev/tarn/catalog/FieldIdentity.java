package dev.tarn.catalog;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What identifies a struct field inside a column. It travels in the field's metadata, so a field
 * that is renamed or moved keeps it, and a new field has none until its table is stored.
 *
 * @param id 0 for a field that has a stored name but no id yet
 * @param elementIds as in {@link ColumnDefinition.Stored}
 */
public record FieldIdentity(int id, String storedName, Map<String, Integer> elementIds) {
  private static final String ID = "tarn.id";
  private static final String STORED_NAME = "tarn.storedName";
  private static final String ELEMENT_IDS = "tarn.elementIds";

  /** Returns the identity in a field's metadata, if it has one. */
  public static Optional<FieldIdentity> of(StructField field) {
    Json metadata = metadata(field);
    if (!metadata.has(ID)) {
      return Optional.empty();
    }
    return Optional.of(
        new FieldIdentity(
            metadata.integer(ID),
            metadata.string(STORED_NAME),
            metadata.has(ELEMENT_IDS) ? metadata.map(ELEMENT_IDS, Json::integer) : Map.of()));
  }

  /** Returns the field with this identity beside its other metadata. */
  public StructField applyTo(StructField field) {
    return withMetadata(
        field,
        withoutIdentity(field)
            .put(ID, id)
            .put(STORED_NAME, storedName)
            .put(ELEMENT_IDS, elementIds.isEmpty() ? null : elementIds));
  }

  /** Returns the type as files know it: erased, and with stored names for its struct fields. */
  public static DataType storedType(DataType type) {
    return mapFields(
            type,
            field -> field.withName(of(field).map(FieldIdentity::storedName).orElse(field.name())))
        .erased();
  }

  /** Returns the type without the identities of its fields, as another table may take it. */
  public static DataType strip(DataType type) {
    return mapFields(type, field -> withMetadata(field, withoutIdentity(field)));
  }

  private static DataType mapFields(DataType type, UnaryOperator<StructField> change) {
    if (type instanceof StructType struct) {
      return new StructType(
          struct.fields().stream()
              .map(field -> change.apply(field.withType(mapFields(field.dataType(), change))))
              .toList());
    } else if (type instanceof ArrayType array) {
      return new ArrayType(mapFields(array.elementType(), change));
    } else if (type instanceof MapType map) {
      return new MapType(mapFields(map.keyType(), change), mapFields(map.valueType(), change));
    }
    return type;
  }

  private static Json metadata(StructField field) {
    String text = field.metadataInJSON();
    return text == null ? new Json() : Json.parse(text);
  }

  private static Json withoutIdentity(StructField field) {
    return metadata(field).remove(ID).remove(STORED_NAME).remove(ELEMENT_IDS);
  }

  private static StructField withMetadata(StructField field, Json metadata) {
    return new StructField(
        field.name(),
        field.dataType(),
        field.nullable(),
        field.comment(),
        metadata.isEmpty() ? null : metadata.toString());
  }
}
