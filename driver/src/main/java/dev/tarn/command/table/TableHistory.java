package dev.tarn.command.table;

import static java.util.stream.Collectors.joining;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.ColumnMapping;
import dev.tarn.catalog.OldRowsDefault;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Queries;
import dev.tarn.table.TableFormats;
import dev.tarn.value.CastMode;
import dev.tarn.value.Conversions;
import dev.tarn.value.MapValue;
import dev.tarn.value.Values;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a table remembers of its earlier columns. SHOW CREATE TABLE hands it to CREATE TABLE as
 * properties, so that a table recreated over the same files reads them alike.
 */
public record TableHistory(TableRules rules, Queries queries) {
  /** Holds the stored names and positions. */
  private static final String LAYOUT = TableProperties.COLUMN_MAPPING + ".layout";

  /** With a column's name after it, holds that column's value in files that lack it. */
  private static final String OLDER_ROWS = TableProperties.COLUMN_MAPPING + ".olderRows.";

  /**
   * Returns what CREATE TABLE could not work out from the column list.
   *
   * @param withFiles whether the table is recreated over its files, and so has older rows
   */
  public Map<String, String> properties(TableDefinition table, boolean withFiles) {
    Map<String, String> properties = new HashMap<>();
    ColumnMapping.describe(table, TableFormats.of(table.requireStorage()).isPositional())
        .ifPresent(layout -> properties.put(LAYOUT, layout));

    for (ColumnDefinition column : withFiles ? table.dataColumns() : List.<ColumnDefinition>of()) {
      OldRowsDefault older = column.oldRowsDefault();
      String kept = older == null ? "NULL" : literal(older.value(), older.type());
      if (!kept.equals(literal(rules.checkColumn(table, column), column.type().erased()))) {
        properties.put(OLDER_ROWS + column.name(), kept);
      }
    }
    return properties;
  }

  static boolean isProperty(String key) {
    return key.equals(LAYOUT) || key.startsWith(OLDER_ROWS);
  }

  /**
   * Gives a new table its history. As in Spark, a default also fills files that lack its column.
   */
  TableDefinition restore(TableDefinition table, Map<String, String> properties) {
    for (String key : properties.keySet()) {
      if (key.startsWith(OLDER_ROWS)
          && table.dataColumns().stream()
              .noneMatch(column -> key.equals(OLDER_ROWS + column.name()))) {
        throw Condition.INVALID_OPERATION.error(
            "The property "
                + Quoting.name(key)
                + " names no data column of "
                + table.name().quoted()
                + ". Remove it.");
      }
    }
    TableDefinition filled =
        table.toBuilder()
            .dataColumns(
                table.dataColumns().stream()
                    .map(
                        column -> {
                          String sql =
                              properties.containsKey(OLDER_ROWS + column.name())
                                  ? properties.get(OLDER_ROWS + column.name())
                                  : column.currentDefault();
                          if (sql == null) {
                            return column;
                          }
                          Object value =
                              queries
                                  .resolver()
                                  .evaluateDefault(
                                      sql, new StructField(column.name(), column.type()));
                          return column.withOldRowsDefault(
                              value == null ? null : new OldRowsDefault(sql, column.type(), value));
                        })
                    .toList())
            .build();
    String layout = properties.get(LAYOUT);
    return layout == null ? filled : ColumnMapping.apply(filled, layout);
  }

  /** Returns a constant that has this value under any settings. */
  private static String literal(@Nullable Object value, DataType type) {
    if (value == null) {
      return "NULL";
    } else if (type instanceof ArrayType array) {
      return Values.list(value).stream()
          .map(element -> literal(element, array.elementType()))
          .collect(joining(", ", "array(", ")"));
    } else if (type instanceof MapType map && value instanceof MapValue entries) {
      return call(
          "map",
          entries.size(),
          i ->
              literal(entries.keys().get(i), map.keyType())
                  + ", "
                  + literal(entries.values().get(i), map.valueType()));
    } else if (type instanceof StructType struct) {
      return call(
          "named_struct",
          struct.fields().size(),
          i ->
              Quoting.string(struct.names().get(i))
                  + ", "
                  + literal(Values.list(value).get(i), struct.children().get(i)));
    } else if (value instanceof byte[] bytes) {
      return "X'" + HexFormat.of().formatHex(bytes) + "'";
    }
    String text =
        Conversions.converter(type, SimpleType.STRING, CastMode.ANSI, ZoneOffset.UTC).apply(value)
            + (type == SimpleType.TIMESTAMP ? "Z" : "");
    return type == SimpleType.STRING
        ? Quoting.string(text)
        : "CAST(" + Quoting.string(text) + " AS " + type.sql() + ")";
  }

  private static String call(String function, int count, IntFunction<String> argument) {
    return IntStream.range(0, count).mapToObj(argument).collect(joining(", ", function + "(", ")"));
  }
}
