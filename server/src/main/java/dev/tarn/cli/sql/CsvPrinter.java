package dev.tarn.cli.sql;

import dev.tarn.api.DataType;
import dev.tarn.api.StructType;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Prints CSV with a header. NULL is an empty field, and the empty string is two quotes. */
final class CsvPrinter implements RowPrinter {
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",\r\n]|\\A\\z");

  private final List<DataType> types;
  private final PrintWriter out;

  CsvPrinter(StructType columns, PrintWriter out) {
    this.types = columns.children();
    this.out = out;
    out.println(columns.names().stream().map(CsvPrinter::field).collect(Collectors.joining(",")));
  }

  @Override
  public void print(ResultSet row) throws SQLException {
    StringJoiner line = new StringJoiner(",");
    for (int i = 0; i < types.size(); i++) {
      String text = RowPrinter.text(row, i + 1, types.get(i));
      line.add(text == null ? "" : field(text));
    }
    out.println(line);
  }

  private static String field(String text) {
    return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }
}
