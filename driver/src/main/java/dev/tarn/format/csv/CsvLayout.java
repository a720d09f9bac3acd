package dev.tarn.format.csv;

import dev.tarn.format.FileColumn;
import dev.tarn.format.lines.ErrorOptions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Which field of a record each column takes. The corrupt-record column takes none. */
final class CsvLayout {
  static final int NO_FIELD = -1;

  private final List<FileColumn> dataColumns;
  private final int corruptPosition;

  CsvLayout(List<FileColumn> columns, ErrorOptions errors) {
    int corrupt = errors.findCorruptColumn(columns);
    corruptPosition = corrupt < 0 ? Integer.MAX_VALUE : columns.get(corrupt).position();
    dataColumns = columns.stream().filter(column -> column.position() != corruptPosition).toList();
  }

  List<FileColumn> dataColumns() {
    return dataColumns;
  }

  int fieldOf(FileColumn column) {
    int position = column.position();
    return position == corruptPosition
        ? NO_FIELD
        : position > corruptPosition ? position - 1 : position;
  }

  /** Returns the columns' names by their fields. */
  Map<Integer, String> names() {
    return dataColumns.stream().collect(Collectors.toMap(this::fieldOf, FileColumn::name));
  }

  /** Returns the number of fields in a whole record. */
  int width() {
    return dataColumns.stream().mapToInt(this::fieldOf).max().orElse(NO_FIELD) + 1;
  }
}
