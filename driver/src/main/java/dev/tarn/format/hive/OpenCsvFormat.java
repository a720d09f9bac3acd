package dev.tarn.format.hive;

import dev.tarn.api.DataType;
import dev.tarn.api.StructType;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FormatContext;
import dev.tarn.format.FormatErrors;
import dev.tarn.format.Options;
import dev.tarn.format.RowFormat;
import dev.tarn.format.RowWriter;
import dev.tarn.format.Scanner;
import dev.tarn.format.lines.Bytes;
import dev.tarn.format.lines.Cell;
import dev.tarn.format.lines.LineReader;
import dev.tarn.store.DataFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Quoted text, which Hive's OpenCSVSerde reads and writes. Its columns are all strings. */
public final class OpenCsvFormat implements RowFormat {
  @Override
  public String name() {
    return "OpenCSVSerde";
  }

  @Override
  public void checkOptions(FormatContext context) {
    lines(context);
    dialect(context);
  }

  @Override
  public void checkSchema(StructType schema, FormatContext context) {
    FormatErrors.refuseTypes(name(), schema, type -> type.kind() != DataType.Kind.STRING);
  }

  @Override
  public boolean isPositional() {
    return true;
  }

  @Override
  public Optional<StructType> inferSchema(List<DataFile> files, FormatContext context) {
    return Optional.empty();
  }

  @Override
  public String extension(FormatContext context) {
    return "";
  }

  @Override
  public Scanner scanner(List<FileColumn> columns, List<Integer> wanted, FormatContext context) {
    OpenCsvDialect dialect = dialect(context);
    return lines(context)
        .scanner(
            () ->
                new Parser(
                    dialect,
                    wanted.stream()
                        .map(i -> new Cell(columns.get(i), text -> text, true))
                        .toList()));
  }

  @Override
  public RowWriter writer(OutputStream file, List<FileColumn> columns, FormatContext context)
      throws IOException {
    OpenCsvDialect dialect = dialect(context);
    Function<@Nullable Object[], String> printer =
        row ->
            String.join(
                String.valueOf(dialect.separator()),
                HiveLines.byPosition(columns, "", i -> dialect.print(row[i])));
    return lines(context)
        .create(
            file, () -> printer.apply(columns.stream().map(FileColumn::name).toArray()), printer);
  }

  private HiveLines lines(FormatContext context) {
    return HiveLines.of(new Options(name(), context), context);
  }

  private OpenCsvDialect dialect(FormatContext context) {
    return OpenCsvDialect.of(new Options(name(), context));
  }

  private record Parser(OpenCsvDialect dialect, List<Cell> cells) implements HiveLines.RowParser {
    @Override
    public int width(LineReader line) {
      List<String> fields = new ArrayList<>();
      dialect.split(line.text(), fields);
      return fields.size();
    }

    @Override
    public Optional<Supplier<String>> parse(LineReader line) {
      List<String> fields = new ArrayList<>();
      boolean closed = dialect.split(line.text(), fields);
      for (Cell cell : cells) {
        int position = cell.column().position();
        cell.set(position < fields.size() ? fields.get(position) : cell.column().whenAbsent());
      }
      if (!Bytes.isUtf8(line.buffer(), line.start(), line.end())) {
        return Optional.of(() -> "It is not valid UTF-8. State the table's encoding.");
      }
      return closed
          ? Optional.empty()
          : Optional.of(
              () -> "A quote in it is not closed. If values span lines, use a csv table.");
    }
  }
}
