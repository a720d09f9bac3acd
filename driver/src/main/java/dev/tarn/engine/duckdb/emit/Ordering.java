package dev.tarn.engine.duckdb.emit;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.StructType;
import dev.tarn.engine.duckdb.sql.Sql;
import java.util.StringJoiner;

/** Writes sort keys. Inside an array or a struct DuckDB puts NULL last, and Spark puts it first. */
final class Ordering {
  private Ordering() {}

  static String key(String value, DataType type, boolean descending, boolean nullsFirst) {
    return comparable(value, type)
        + (descending ? " DESC" : " ASC")
        + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
  }

  /** Returns a stand-in that DuckDB orders as Spark orders the value, and that is NULL if it is. */
  static String comparable(String value, DataType type) {
    if (type instanceof ArrayType array) {
      return "list_transform("
          + value
          + ", lambda item: "
          + nullFirst("item", array.elementType())
          + ")";
    } else if (type instanceof StructType struct && !struct.fields().isEmpty()) {
      StringJoiner fields = new StringJoiner(", ");
      for (int i = 0; i < struct.fields().size(); i++) {
        fields.add(
            Sql.field(i)
                + " := "
                + nullFirst(
                    "struct_extract(item, '" + Sql.field(i) + "')", type.children().get(i)));
      }
      return "invoke(lambda item: CASE WHEN item IS NOT NULL THEN struct_pack("
          + fields
          + ") END, "
          + value
          + ")";
    }
    return value;
  }

  private static String nullFirst(String value, DataType type) {
    return "struct_pack(present := "
        + value
        + " IS NOT NULL, content := "
        + comparable(value, type)
        + ")";
  }
}
