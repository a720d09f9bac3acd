package dev.tarn.format.hive;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.format.FileColumn;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.value.MapValue;
import dev.tarn.value.Values;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes lines of LazySimpleSerDe, and refuses a value that would break its line apart. */
final class DelimitedPrinter {
  private final List<FileColumn> columns;
  private final Delimiters delimiters;
  private final int restPosition;

  DelimitedPrinter(List<FileColumn> columns, Delimiters delimiters, int restPosition) {
    this.columns = columns;
    this.delimiters = delimiters;
    this.restPosition = restPosition;
    if (delimiters.levels().chars().anyMatch(separator -> separator > Byte.MAX_VALUE)) {
      throw Condition.NOT_SUPPORTED.error(
          "A Hive text table whose separators are not ASCII can only be read. Write to a table with other separators.");
    }
  }

  String header() {
    return join(
        HiveLines.byPosition(columns, "", i -> columns.get(i).name().replaceAll("\\R", " "))
            .stream(),
        0);
  }

  String print(@Nullable Object[] row) {
    return join(
        HiveLines.byPosition(
            columns,
            delimiters.nullText(),
            i -> print(row[i], columns.get(i).type(), 1, columns.get(i)))
            .stream(),
        0);
  }

  private String print(@Nullable Object value, DataType type, int level, FileColumn column) {
    if (value == null) {
      return delimiters.nullText();
    } else if (type instanceof ArrayType array) {
      return join(
          Values.list(value).stream()
              .map(item -> print(item, array.elementType(), level + 1, column)),
          level);
    } else if (type instanceof StructType struct) {
      List<@Nullable Object> fields = Values.list(value);
      return join(
          IntStream.range(0, fields.size())
              .mapToObj(
                  i -> print(fields.get(i), struct.fields().get(i).dataType(), level + 1, column)),
          level);
    } else if (type instanceof MapType mapType && value instanceof MapValue map) {
      return join(
          IntStream.range(0, map.size())
              .mapToObj(
                  i ->
                      print(map.keys().get(i), mapType.keyType(), level + 2, column)
                          + delimiters.levels().charAt(level + 1)
                          + print(map.values().get(i), mapType.valueType(), level + 2, column)),
          level);
    }
    return escape(HiveScalars.print(value, type), type, level, column);
  }

  private String escape(String text, DataType type, int level, FileColumn column) {
    boolean canEscape = delimiters.escape().isPresent() && type == SimpleType.STRING;
    String enclosing =
        delimiters.levels().substring(column.position() == restPosition ? 1 : 0, level);
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      boolean breaksLine = character == '\n' || character == '\r';
      if (breaksLine && !(canEscape && delimiters.escapesLineBreaks())) {
        throw unwritable(
            text,
            column,
            "a line break. Give the table ESCAPED BY and set its serde property `serialization.escape.crlf` to 'true'");
      } else if (!canEscape && enclosing.indexOf(character) >= 0) {
        throw unwritable(
            text,
            column,
            "one of the table's separators. Give the table other separators or ESCAPED BY");
      } else if (canEscape
          && (breaksLine
              || character == delimiters.escape().getAsInt()
              || delimiters.levels().indexOf(character) >= 0)) {
        escaped.append((char) delimiters.escape().getAsInt());
      }
      escaped.append(character == '\n' ? 'n' : character == '\r' ? 'r' : character);
    }
    return escaped.toString();
  }

  private String join(Stream<String> parts, int level) {
    return parts.collect(Collectors.joining(delimiters.levels().substring(level, level + 1)));
  }

  private static TarnException unwritable(String text, FileColumn column, String cause) {
    return Condition.INVALID_OPERATION.error(
        "The value %s of the column %s would not read back from Hive text, because it has %s, or use another format."
            .formatted(BadRecords.excerpt(text), Quoting.name(column.name()), cause));
  }
}
