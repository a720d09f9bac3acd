package dev.tarn.format;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How rows lie in a data file: its format, that format's options, and the table's columns as the
 * file knows them.
 *
 * @param ids present if new files get field ids, and old ones are matched by theirs
 */
public record FileEncoding(
    Format format, FormatContext context, List<FileColumn> columns, @Nullable FieldIds ids) {
  public FileEncoding(Format format, FormatContext context, List<FileColumn> columns) {
    this(format, context, columns, null);
  }

  public FileEncoding with(FormatContext newContext) {
    return new FileEncoding(format, newContext, columns, ids);
  }

  /** Returns the encoding of a file that has these values, by name, in columns that it lacks. */
  public FileEncoding withAbsent(Map<String, Object> values) {
    return new FileEncoding(
        format,
        context,
        columns.stream()
            .map(
                column ->
                    values.containsKey(column.name())
                        ? new FileColumn(
                            column.name(),
                            column.position(),
                            column.type(),
                            values.get(column.name()))
                        : column)
            .toList(),
        ids);
  }
}
