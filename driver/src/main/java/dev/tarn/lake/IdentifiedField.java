package dev.tarn.lake;

import static java.util.Objects.requireNonNull;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.FieldIdentity;
import dev.tarn.format.FieldId;
import java.util.List;
import java.util.stream.IntStream;

/** A column or a struct's field, with what identifies it. A log treats the two alike. */
public record IdentifiedField(StructField field, FieldIdentity identity) {
  public static IdentifiedField of(ColumnDefinition column) {
    ColumnDefinition.Stored stored = requireNonNull(column.stored());
    return new IdentifiedField(
        column.field(), new FieldIdentity(stored.id(), stored.name(), stored.elementIds()));
  }

  public static IdentifiedField ofNested(StructField field) {
    StructField plain = ((StructType) FieldIdentity.strip(StructType.of(field))).fields().get(0);
    return new IdentifiedField(
        plain.withType(field.dataType()), FieldIdentity.of(field).orElseThrow());
  }

  /** Returns the ids by which files know some columns. */
  public static List<FieldId> fieldIds(List<ColumnDefinition> columns) {
    return columns.stream().map(column -> of(column).fieldId()).toList();
  }

  /**
   * Returns the route of an element, a key or a value, as {@link FieldIdentity#elementIds} has it.
   */
  public static String route(String parent, String step) {
    return parent.isEmpty() ? step : parent + "." + step;
  }

  /** Returns the names of the steps from an array or a map to its children. */
  public static List<String> steps(DataType container) {
    return container instanceof ArrayType ? List.of("element") : List.of("key", "value");
  }

  public StructField nested() {
    return identity.applyTo(field);
  }

  public ColumnDefinition column(int position) {
    return ColumnDefinition.of(field)
        .withStored(
            new ColumnDefinition.Stored(
                identity.id(), identity.storedName(), position, identity.elementIds()));
  }

  private FieldId fieldId() {
    return new FieldId(identity.id(), idsInside(field.dataType(), ""));
  }

  private List<FieldId> idsInside(DataType type, String parent) {
    if (type instanceof StructType struct) {
      return struct.fields().stream().map(inner -> ofNested(inner).fieldId()).toList();
    }
    return IntStream.range(0, type.children().size())
        .mapToObj(
            i -> {
              String route = route(parent, steps(type).get(i));
              return new FieldId(
                  identity.elementIds().getOrDefault(route, FieldId.NONE),
                  idsInside(type.children().get(i), route));
            })
        .toList();
  }
}
