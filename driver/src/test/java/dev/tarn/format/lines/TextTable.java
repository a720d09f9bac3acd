package dev.tarn.format.lines;

import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.StructType;
import dev.tarn.format.Batch;
import dev.tarn.format.BatchReader;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FormatContext;
import dev.tarn.format.RowFormat;
import dev.tarn.format.RowWriter;
import dev.tarn.format.Scanner;
import dev.tarn.parser.SqlText;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.store.DataFile;
import dev.tarn.store.local.LocalPaths;
import dev.tarn.store.local.LocalStore;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes and reads files of a format, with no catalog and no engine. */
public record TextTable(RowFormat format, List<FileColumn> columns, FormatContext context) {
  public static TextTable of(RowFormat format, String schema, Map<String, String> options) {
    return new TextTable(
        format,
        FileColumn.of((StructType) SqlText.type(schema, Settings.DEFAULTS)),
        new FormatContext(options, Settings.DEFAULTS, new Execution()));
  }

  /** Writes the rows to a new file, and returns what that file reads as. */
  public List<List<Object>> roundTrip(List<List<Object>> rows) throws IOException {
    Path file = Files.createTempFile("rows", format.extension(context));
    try {
      try (RowWriter writer = format.writer(Files.newOutputStream(file), columns, context)) {
        for (List<Object> row : rows) {
          writer.write(row.toArray());
        }
      }
      return read(file, format.scanner(columns, allColumns(), context));
    } finally {
      Files.delete(file);
    }
  }

  public List<List<Object>> read(byte[] content) throws IOException {
    return read(content, format.scanner(columns, allColumns(), context));
  }

  public List<List<Object>> read(byte[] content, Scanner scanner) throws IOException {
    Path file = Files.write(Files.createTempFile("rows", ""), content);
    try {
      return read(file, scanner);
    } finally {
      Files.delete(file);
    }
  }

  public List<Integer> allColumns() {
    return IntStream.range(0, columns.size()).boxed().toList();
  }

  private List<List<Object>> read(Path file, Scanner scanner) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    for (Scanner.Split split :
        scanner.split(
            DataFile.of(
                LocalStore.INSTANCE,
                LocalStore.INSTANCE.find(LocalPaths.location(file)).orElseThrow()))) {
      try (BatchReader reader = split.open()) {
        OneRow batch = new OneRow(columns, new Object[columns.size()]);
        while (reader.read(batch) > 0) {
          rows.add(Arrays.asList(batch.values.clone()));
        }
      }
    }
    return rows;
  }

  private static final class OneRow implements Batch {
    private final List<FileColumn> columns;
    private final Object[] values;

    OneRow(List<FileColumn> columns, Object[] values) {
      this.columns = columns;
      this.values = values;
    }

    @Override
    public int capacity() {
      return 1;
    }

    @Override
    public void set(int column, int row, Object value) {
      values[column] = value;
    }

    @Override
    public void setLong(int column, int row, long value) {
      DataType type = columns.get(column).type();
      values[column] =
          switch (type.kind()) {
            case TINYINT -> (Object) (byte) value;
            case SMALLINT -> (Object) (short) value;
            case INT, DATE -> (Object) (int) value;
            case DECIMAL -> BigDecimal.valueOf(value, ((DecimalType) type).scale());
            default -> (Object) value;
          };
    }

    @Override
    public void setDouble(int column, int row, double value) {
      values[column] = value;
    }

    @Override
    public void setUtf8(int column, int row, byte[] bytes, int offset, int length) {
      values[column] = Bytes.text(bytes, offset, offset + length);
    }
  }
}
