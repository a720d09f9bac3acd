package dev.tarn.api;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A row of named values.
 *
 * @param fields the names and types, in order
 */
public record StructType(List<StructField> fields) implements DataType {
  /** Copies the list. */
  public StructType {
    fields = List.copyOf(fields);
  }

  /** Returns a struct of these fields. */
  public static StructType of(StructField... fields) {
    return new StructType(List.of(fields));
  }

  /** Returns the names of the fields, in order. */
  public List<String> names() {
    return fields.stream().map(StructField::name).toList();
  }

  @Override
  public Kind kind() {
    return Kind.STRUCT;
  }

  @Override
  public String simpleString() {
    return fields.stream()
        .map(field -> field.name() + ":" + field.dataType().simpleString())
        .collect(Collectors.joining(",", "struct<", ">"));
  }

  @Override
  public String sql() {
    return fields.stream().map(StructField::sql).collect(Collectors.joining(", ", "STRUCT<", ">"));
  }

  @Override
  public StructType erased() {
    return new StructType(
        fields.stream()
            .map(field -> new StructField(field.name(), field.dataType().erased()))
            .toList());
  }

  @Override
  public List<DataType> children() {
    return fields.stream().map(StructField::dataType).toList();
  }
}
