package dev.tarn.format.hive;

import dev.tarn.format.FileColumn;
import dev.tarn.format.FormatContext;
import dev.tarn.format.Options;
import dev.tarn.format.RowWriter;
import dev.tarn.format.Scanner;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.format.lines.Cell;
import dev.tarn.format.lines.Compression;
import dev.tarn.format.lines.FilePart;
import dev.tarn.format.lines.Framing;
import dev.tarn.format.lines.LineReader;
import dev.tarn.format.lines.ParseMode;
import dev.tarn.format.lines.TextFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What both text serdes have in common: every line is a row, but for those that the table skips.
 * Their options are all of a table's properties, so keys that are not theirs pass.
 */
record HiveLines(TextFiles files, int headerLines, int footerLines) {
  /** Reads the cells of one line. */
  interface RowParser {
    /** Fills the cells, and returns what was first not read exactly, if anything. */
    Optional<Supplier<String>> parse(LineReader line);

    List<Cell> cells();

    /** Returns the number of fields in the line that was parsed last. */
    int width(LineReader line);
  }

  static HiveLines of(Options options, FormatContext context) {
    if (!List.of("\n", "10").contains(options.text("line.delim").orElse("\n"))) {
      throw options.invalid("line.delim", "a line feed");
    }
    return new HiveLines(
        new TextFiles(
            "Hive text",
            options.text("serialization.encoding").map(TextFiles::charset).orElse(null),
            null,
            Compression.NONE,
            context),
        options.integer("skip.header.line.count", 0, 0),
        options.integer("skip.footer.line.count", 0, 0));
  }

  Scanner scanner(Supplier<RowParser> parsers) {
    BadRecords badRecords = new BadRecords(files, ParseMode.PERMISSIVE);
    return file ->
        (headerLines > 1 || footerLines > 0 ? List.of(FilePart.whole(file)) : files.divide(file))
            .stream()
                .<Scanner.Split>map(
                    part -> () -> new HiveLineReader(this, part, parsers.get(), badRecords))
                .toList();
  }

  /** Creates a file with lines to skip, of which the first is the given header. */
  RowWriter create(
      OutputStream file, Supplier<String> header, Function<@Nullable Object[], String> printer)
      throws IOException {
    List<String> lines =
        IntStream.range(0, headerLines).mapToObj(i -> i == 0 ? header.get() : "").toList();
    return files.create(
        file, new Framing(lines, "", Collections.nCopies(footerLines, "")), printer);
  }

  /** Returns the fields of a row, with the filler in the places of dropped columns. */
  static List<String> byPosition(
      List<FileColumn> columns, String filler, IntFunction<String> textOfColumn) {
    String[] fields =
        new String[columns.stream().mapToInt(FileColumn::position).max().orElse(-1) + 1];
    Arrays.fill(fields, filler);
    for (int i = 0; i < columns.size(); i++) {
      fields[columns.get(i).position()] = textOfColumn.apply(i);
    }
    return Arrays.asList(fields);
  }
}
