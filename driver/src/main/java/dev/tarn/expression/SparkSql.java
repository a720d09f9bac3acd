package dev.tarn.expression;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** Pieces of the SQL that a Spark cluster is sent. */
public final class SparkSql {
  /** Marks an error of Tarn's inside a message of Spark's. Its condition and detail follow. */
  public static final String ERROR_MARK = "tarn-error:";

  private SparkSql() {}

  /** Returns a string literal in which no server finds a variable to substitute. */
  public static String string(String text) {
    StringBuilder literal = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character == '$' || character < ' ') {
        literal.append("\\u").append(HexFormat.of().toHexDigits(character));
      } else {
        literal.append(character == '\'' || character == '\\' ? "\\" : "").append(character);
      }
    }
    return literal.append('\'').toString();
  }

  /** Returns a type without limits, comments or NOT NULL, so that any value can be cast to it. */
  public static String type(DataType type) {
    if (type instanceof ArrayType array) {
      return "ARRAY<" + type(array.elementType()) + ">";
    } else if (type instanceof MapType map) {
      return "MAP<" + type(map.keyType()) + ", " + type(map.valueType()) + ">";
    } else if (type instanceof StructType struct) {
      return struct.fields().stream()
          .map(field -> Quoting.name(field.name()) + ": " + type(field.dataType()))
          .collect(Collectors.joining(", ", "STRUCT<", ">"));
    }
    return type.erased().sql();
  }

  public static String cast(String value, DataType type) {
    return "CAST(" + value + " AS " + type(type) + ")";
  }

  /** Returns an expression that fails with this error once it is evaluated. */
  public static String failure(TarnException error) {
    String detail = HexFormat.of().formatHex(error.detail().getBytes(StandardCharsets.UTF_8));
    return "raise_error('" + ERROR_MARK + error.condition() + ":" + detail + "')";
  }

  /** Returns the part of a template that reads a field of a struct of this type. */
  public static String field(String struct, StructType type, int index) {
    String name = type.names().get(index);
    if (type.names().stream().filter(name::equalsIgnoreCase).count() == 1) {
      return struct + "." + inTemplate(Quoting.name(name));
    }
    List<StructField> numbered = new ArrayList<>();
    type.fields().forEach(field -> numbered.add(field.withName("f" + numbered.size())));
    return "CAST(" + struct + " AS " + inTemplate(type(new StructType(numbered))) + ").f" + index;
  }

  private static String inTemplate(String sql) {
    return sql.replace("$", "$$");
  }
}
