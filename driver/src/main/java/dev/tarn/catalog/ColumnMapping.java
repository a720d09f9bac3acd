package dev.tarn.catalog;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Stored names and positions as text, so that a table recreated over the same files reads them
 * alike.
 */
public final class ColumnMapping {
  private ColumnMapping() {}

  /**
   * Returns the mapping, unless a new table with the same columns would have it anyway.
   *
   * @param positional whether the table's format matches columns by position
   */
  public static Optional<String> describe(TableDefinition table, boolean positional) {
    Map<String, String> names = new LinkedHashMap<>();
    for (ColumnDefinition column : table.columns()) {
      String path = Quoting.nameIfNeeded(column.name());
      if (!column.storedName().equals(column.name())) {
        names.put(path, column.storedName());
      }
      visit(
          column.type(),
          path,
          (fieldPath, field) -> {
            FieldIdentity.of(field)
                .map(FieldIdentity::storedName)
                .filter(stored -> !stored.equals(field.name()))
                .ifPresent(stored -> names.put(fieldPath, stored));
            return field;
          });
    }
    List<Integer> positions = table.dataColumns().stream().map(ColumnDefinition::position).toList();
    ColumnHistory history = table.history();
    boolean moved =
        positional
            && !positions.equals(IntStream.range(0, history.nextPosition()).boxed().toList());
    if (names.isEmpty() && history.retiredNames().isEmpty() && !moved) {
      return Optional.empty();
    }
    return Optional.of(
        new Json()
            .put("names", names)
            .put("positions", positions)
            .put("nextPosition", history.nextPosition())
            .put("retired", new TreeSet<>(history.retiredNames()))
            .toString());
  }

  /** Returns a table that is not stored yet with the mapping that {@link #describe} gave. */
  public static TableDefinition apply(TableDefinition table, String text) {
    try {
      Json mapping = Json.parse(text);
      Map<String, String> names = new HashMap<>(mapping.stringMap("names"));
      List<Integer> positions =
          mapping.list("positions", BigDecimal.class).stream().map(BigDecimal::intValue).toList();
      int next = mapping.integer("nextPosition");
      int dataCount = table.dataColumns().size();
      if (positions.size() != dataCount
          || positions.stream().filter(at -> at >= 0 && at < next).distinct().count()
              != dataCount) {
        throw new Json.MalformedException(
            "it does not give each data column a position of its own");
      }
      List<ColumnDefinition> columns = table.columns();
      for (int i = 0; i < columns.size(); i++) {
        columns.set(i, apply(columns.get(i), i < dataCount ? positions.get(i) : -1, names));
      }
      if (!names.isEmpty()) {
        throw new Json.MalformedException(
            "the table has no column " + names.keySet().iterator().next());
      } else if (columns.stream().map(ColumnDefinition::storedName).distinct().count()
          != columns.size()) {
        throw new Json.MalformedException("it gives two columns one stored name");
      }
      return table.toBuilder()
          .dataColumns(columns.subList(0, dataCount))
          .partitionColumns(columns.subList(dataCount, columns.size()))
          .history(new ColumnHistory(0, next, Set.copyOf(mapping.strings("retired"))))
          .build();
    } catch (Json.MalformedException e) {
      throw Condition.INVALID_OPERATION.error(
          "The column mapping of "
              + table.name().quoted()
              + " cannot be used: "
              + e.getMessage()
              + ". Copy it, with the column list, from SHOW CREATE TABLE.",
          e);
    }
  }

  private static ColumnDefinition apply(
      ColumnDefinition column, int position, Map<String, String> names) {
    String path = Quoting.nameIfNeeded(column.name());
    DataType type =
        visit(
            column.type(),
            path,
            (fieldPath, field) ->
                new FieldIdentity(
                        0,
                        Objects.requireNonNullElse(names.remove(fieldPath), field.name()),
                        Map.of())
                    .applyTo(field));
    return column
        .withField(column.field().withType(type))
        .withStored(
            new ColumnDefinition.Stored(
                0,
                Objects.requireNonNullElse(names.remove(path), column.name()),
                position,
                Map.of()));
  }

  private static DataType visit(
      DataType type, String path, BiFunction<String, StructField, StructField> visitor) {
    if (type instanceof ArrayType array) {
      return new ArrayType(visit(array.elementType(), path + ".element", visitor));
    } else if (type instanceof MapType map) {
      return new MapType(
          visit(map.keyType(), path + ".key", visitor),
          visit(map.valueType(), path + ".value", visitor));
    } else if (type instanceof StructType struct) {
      List<StructField> fields = new ArrayList<>();
      for (StructField field : struct.fields()) {
        String fieldPath = path + "." + Quoting.nameIfNeeded(field.name());
        fields.add(
            visitor.apply(fieldPath, field.withType(visit(field.dataType(), fieldPath, visitor))));
      }
      return new StructType(fields);
    }
    return type;
  }
}
