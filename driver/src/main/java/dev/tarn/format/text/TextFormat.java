package dev.tarn.format.text;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FileScan;
import dev.tarn.format.FormatContext;
import dev.tarn.format.FormatErrors;
import dev.tarn.format.Options;
import dev.tarn.format.RowFormat;
import dev.tarn.format.RowWriter;
import dev.tarn.format.Scanner;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.format.lines.FilePart;
import dev.tarn.format.lines.Framing;
import dev.tarn.format.lines.ParseMode;
import dev.tarn.format.lines.TextFiles;
import dev.tarn.store.DataFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The {@code text} data source: a row for each line, or with {@code wholetext} for each file. */
public final class TextFormat implements RowFormat {
  private record TextOptions(TextFiles files, boolean wholeText) {
    static TextOptions of(FormatContext context) {
      Options options = new Options("text", context);
      TextOptions parsed =
          new TextOptions(TextFiles.of("text", options, context), options.flag("wholetext", false));
      options.refuseOthers();
      return parsed;
    }
  }

  @Override
  public String name() {
    return "text";
  }

  @Override
  public void checkOptions(FormatContext context) {
    TextOptions.of(context);
  }

  @Override
  public void checkSchema(StructType schema, FormatContext context) {
    FormatErrors.refuseTypes(name(), schema, type -> type.kind() != DataType.Kind.STRING);
    if (schema.fields().size() > 1) {
      throw Condition.INVALID_OPERATION.error(
          "The text format holds one column, not "
              + schema.fields().size()
              + ". Join them into one, or use csv.");
    }
  }

  @Override
  public Optional<StructType> inferSchema(List<DataFile> files, FormatContext context) {
    return Optional.of(StructType.of(new StructField("value", SimpleType.STRING)));
  }

  @Override
  public boolean sparkReadsAlike(FileScan scan) {
    return TextOptions.of(scan.context()).files().arePlain(scan);
  }

  @Override
  public String extension(FormatContext context) {
    return ".txt" + TextOptions.of(context).files().compression().extension();
  }

  @Override
  public Scanner scanner(List<FileColumn> columns, List<Integer> wanted, FormatContext context) {
    TextOptions options = TextOptions.of(context);
    TextFiles files = options.files();
    BadRecords badRecords = new BadRecords(files, ParseMode.PERMISSIVE);
    return file ->
        (options.wholeText() ? List.of(FilePart.whole(file)) : files.divide(file))
            .stream()
                .<Scanner.Split>map(
                    part ->
                        () ->
                            new TextReader(
                                files.lines(part),
                                options.wholeText(),
                                wanted.stream().map(columns::get).toList(),
                                badRecords))
                .toList();
  }

  @Override
  public RowWriter writer(OutputStream file, List<FileColumn> columns, FormatContext context)
      throws IOException {
    return TextOptions.of(context)
        .files()
        .create(file, Framing.NONE, row -> Objects.toString(row[0], ""));
  }
}
