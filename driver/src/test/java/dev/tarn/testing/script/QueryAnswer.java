package dev.tarn.testing.script;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** A result whose types and values are written as scripts write them. */
record QueryAnswer(List<String> names, List<String> types, List<List<String>> rows) {
  static QueryAnswer read(ResultSet result) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    List<String> names = new ArrayList<>();
    List<String> types = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      names.add(columns.getColumnLabel(i));
      types.add(typeName(columns, i));
    }
    List<List<String>> rows = new ArrayList<>();
    while (result.next()) {
      List<String> row = new ArrayList<>();
      for (int i = 1; i <= types.size(); i++) {
        row.add(render(value(result, i, types.get(i - 1))));
      }
      rows.add(row);
    }
    return new QueryAnswer(names, types, rows);
  }

  /** Returns the lines that belong under the entry's rule. */
  List<String> lines(ScriptEntry entry, Placeholders placeholders) {
    List<String> lines = new ArrayList<>();
    rows.forEach(row -> lines.add(placeholders.fold(String.join("\t", row))));
    if (entry.has("rowsort")) {
      lines.sort(null);
    }
    if (!entry.has("untyped")) {
      lines.add(0, String.join("\t", types));
    }
    if (entry.has("named")) {
      lines.add(0, String.join("\t", names));
    }
    return lines;
  }

  static String typeWord(String typeName) {
    String word = typeName.toLowerCase(Locale.ROOT).split("[(< ]", -1)[0];
    return switch (word) {
      case "char", "varchar" -> "string";
      case "integer" -> "int";
      default -> word;
    };
  }

  /** Writes a NULL, a floating-point number, bytes, or the text of any other value. */
  static String render(Object value) {
    if (value instanceof Double number) {
      return rounded(number, 11);
    } else if (value instanceof Float number) {
      return rounded(number, 6);
    } else if (value instanceof byte[] bytes) {
      return "x'" + HexFormat.of().formatHex(bytes) + "'";
    }
    return value == null ? "NULL" : escaped((String) value);
  }

  private static String typeName(ResultSetMetaData columns, int column) throws SQLException {
    String word = typeWord(columns.getColumnTypeName(column));
    return word.equals("decimal")
        ? "decimal(" + columns.getPrecision(column) + "," + columns.getScale(column) + ")"
        : word;
  }

  private static Object value(ResultSet result, int column, String type) throws SQLException {
    if (result.getObject(column) == null) {
      return null;
    }
    return switch (type) {
      case "double" -> result.getDouble(column);
      case "float" -> result.getFloat(column);
      case "binary" -> result.getBytes(column);
      default -> result.getString(column);
    };
  }

  private static String escaped(String text) {
    return text.isEmpty()
        ? "(empty)"
        : text.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r");
  }

  private static String rounded(double value, int digits) {
    return Double.toString(
        Double.isFinite(value)
            ? new BigDecimal(value).round(new MathContext(digits)).doubleValue()
            : value);
  }
}
