package dev.tarn.format.lines;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.format.RowWriter;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes each row as one record, and refuses a record that could not be read back. */
final class LineWriter implements RowWriter {
  private static final int MAX_BYTES_PER_CHAR = 3;

  private final OutputStream file;
  private final Writer output;
  private final String separator;
  private final @Nullable CharsetEncoder partialEncoding;
  private final Function<@Nullable Object[], String> printer;
  private final Framing framing;
  private boolean started;

  LineWriter(
      OutputStream file,
      TextFiles files,
      Framing framing,
      Function<@Nullable Object[], String> printer)
      throws IOException {
    Charset charset = Objects.requireNonNullElse(files.charset(), StandardCharsets.UTF_8);
    if (!charset.canEncode()) {
      throw Condition.NOT_SUPPORTED.error(
          "The encoding "
              + Quoting.name(charset.name())
              + " can only be read. Write to a table with another.");
    }
    this.file = file;
    this.output =
        new BufferedWriter(
            new OutputStreamWriter(
                files.compression().compress(new BufferedOutputStream(file, 1 << 16)), charset));
    this.separator = Objects.requireNonNullElse(files.lineSeparator(), "\n");
    this.partialEncoding = charset.name().startsWith("UTF-") ? null : charset.newEncoder();
    this.printer = printer;
    this.framing = framing;
  }

  @Override
  public void write(@Nullable Object[] row) throws IOException {
    output.write(started ? framing.rowPrefix() : "");
    start();
    writeRecord(printer.apply(row));
  }

  @Override
  public void close() throws IOException {
    // An encoder or a codec whose last write fails leaves the stream under it open.
    try (file;
        output) {
      start();
      writeRecords(framing.footer());
    }
  }

  private void start() throws IOException {
    if (!started) {
      started = true;
      writeRecords(framing.header());
    }
  }

  private void writeRecords(List<String> records) throws IOException {
    for (String record : records) {
      writeRecord(record);
    }
  }

  private void writeRecord(String record) throws IOException {
    if (record.length() > TextFiles.MAX_RECORD_SIZE / MAX_BYTES_PER_CHAR
        && Bytes.utf8(record).length > TextFiles.MAX_RECORD_SIZE) {
      throw TextFiles.tooLong("A row");
    }
    if (partialEncoding != null && !partialEncoding.canEncode(record)) {
      throw Condition.MALFORMED_CHARACTER_CODING.error(
          "The encoding %s cannot hold the row %s. Use a table in UTF-8."
              .formatted(
                  Quoting.name(partialEncoding.charset().name()), BadRecords.excerpt(record)));
    }
    output.write(record);
    output.write(separator);
  }
}
