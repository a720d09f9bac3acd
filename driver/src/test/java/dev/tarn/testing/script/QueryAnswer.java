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
import java.util.StringJoiner;

/** Renders a result as the lines that a script expects. */
final class QueryAnswer {
  private QueryAnswer() {}

  static List<String> lines(ScriptEntry entry, ResultSet result, Placeholders placeholders)
      throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    List<String> names = new ArrayList<>();
    List<String> types = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      names.add(columns.getColumnLabel(i));
      types.add(typeName(columns, i));
    }
    List<String> lines = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner("\t");
      for (int i = 1; i <= types.size(); i++) {
        row.add(value(result, i, types.get(i - 1)));
      }
      lines.add(placeholders.fold(row.toString()));
    }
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

  private static String typeName(ResultSetMetaData columns, int column) throws SQLException {
    String word = columns.getColumnTypeName(column).toLowerCase(Locale.ROOT).split("[(< ]")[0];
    return switch (word) {
      case "decimal" ->
          "decimal(" + columns.getPrecision(column) + "," + columns.getScale(column) + ")";
      case "char", "varchar" -> "string";
      default -> word;
    };
  }

  private static String value(ResultSet result, int column, String type) throws SQLException {
    if (result.getObject(column) == null) {
      return "NULL";
    }
    return switch (type) {
      case "double" -> rounded(result.getDouble(column), 11);
      case "float" -> rounded(result.getFloat(column), 6);
      case "binary" -> "x'" + HexFormat.of().formatHex(result.getBytes(column)) + "'";
      default -> escaped(result.getString(column));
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
