package dev.tarn.engine.duckdb.emit;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.StructType;
import dev.tarn.engine.duckdb.sql.Sql;
import java.util.StringJoiner;
import java.util.function.BiFunction;

/** Writes values in the forms under which DuckDB sorts and groups them as Spark does. */
final class Keys {
  private Keys() {}

  static String sortKey(String value, DataType type, boolean descending, boolean nullsFirst) {
    return comparable(value, type)
        + (descending ? " DESC" : " ASC")
        + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
  }

  /**
   * Returns a stand-in to sort by, which is NULL if the value is. Inside an array or a struct
   * DuckDB puts NULL last, and Spark puts it first.
   */
  static String comparable(String value, DataType type) {
    return withParts(
        value,
        type,
        (part, partType) ->
            "struct_pack(present := "
                + part
                + " IS NOT NULL, content := "
                + comparable(part, partType)
                + ")");
  }

  /**
   * Returns the value that stands for all those equal to it: 0.0 for -0.0, and maps in key order.
   */
  static String canonical(String value, DataType type) {
    if (!type.contains(part -> part.isFloatingPoint() || part instanceof MapType)) {
      return value;
    } else if (type instanceof MapType map) {
      return "map_from_entries(list_sort(list_transform(map_entries(%s), lambda item: struct_pack(key := %s, value := %s))))"
          .formatted(
              value,
              canonical("struct_extract(item, 'key')", map.keyType()),
              canonical("struct_extract(item, 'value')", map.valueType()));
    }
    return type.isNested()
        ? withParts(value, type, Keys::canonical)
        : "(" + value + " + " + Sql.cast("0", type) + ")";
  }

  /** Changes each element of an array or each field of a struct. Other values stay as they are. */
  private static String withParts(
      String value, DataType type, BiFunction<String, DataType, String> change) {
    if (type instanceof ArrayType array) {
      return "list_transform("
          + value
          + ", lambda item: "
          + change.apply("item", array.elementType())
          + ")";
    } else if (type instanceof StructType struct && !struct.fields().isEmpty()) {
      StringJoiner fields = new StringJoiner(", ");
      for (int i = 0; i < struct.fields().size(); i++) {
        fields.add(
            Sql.field(i)
                + " := "
                + change.apply(
                    "struct_extract(item, '" + Sql.field(i) + "')",
                    struct.fields().get(i).dataType()));
      }
      return "invoke(lambda item: CASE WHEN item IS NOT NULL THEN struct_pack("
          + fields
          + ") END, "
          + value
          + ")";
    }
    return value;
  }
}
