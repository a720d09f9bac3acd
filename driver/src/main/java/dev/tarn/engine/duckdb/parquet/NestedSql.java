package dev.tarn.engine.duckdb.parquet;

import dev.tarn.engine.duckdb.sql.Sql;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** SQL that rebuilds a nested value from changed parts, and keeps a NULL one NULL. */
final class NestedSql {
  private int variables;

  String list(String list, UnaryOperator<String> element) {
    String variable = "item" + variables++;
    String changed = element.apply(variable);
    return changed.equals(variable)
        ? list
        : "list_transform(" + list + ", lambda " + variable + ": " + changed + ")";
  }

  String map(String map, UnaryOperator<String> key, UnaryOperator<String> value) {
    String keys = "map_keys(" + map + ")";
    String values = "map_values(" + map + ")";
    String newKeys = list(keys, key);
    String newValues = list(values, value);
    return newKeys.equals(keys) && newValues.equals(values)
        ? map
        : "map(" + newKeys + ", " + newValues + ")";
  }

  static String field(String struct, int index) {
    return "struct_extract_at(" + struct + ", " + (index + 1) + ")";
  }

  static String struct(String struct, List<String> fields) {
    return "CASE WHEN " + struct + " IS NOT NULL THEN " + pack(fields) + " END";
  }

  static String pack(List<String> fields) {
    return IntStream.range(0, fields.size())
        .mapToObj(i -> Sql.field(i) + ": " + fields.get(i))
        .collect(Collectors.joining(", ", "{", "}"));
  }
}
