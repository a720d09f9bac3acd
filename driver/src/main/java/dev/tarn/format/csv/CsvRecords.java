package dev.tarn.format.csv;

import dev.tarn.format.csv.CsvOptions.LineBreaks;
import dev.tarn.format.lines.Bytes;
import dev.tarn.format.lines.FilePart;
import dev.tarn.format.lines.LineReader;
import dev.tarn.format.lines.Place;
import dev.tarn.store.DataFile;
import java.io.Closeable;
import java.util.List;

/** Reads the records of a part of a file, past blank lines and comments. */
final class CsvRecords implements Closeable {
  private static final int MAX_LINE_SEPARATOR_BYTES = 6;

  private final CsvOptions options;
  private final LineReader lines;
  private final CsvFields fields;
  private int linesToSkip;

  CsvRecords(CsvOptions options, FilePart part) {
    this.options = options;
    this.fields = new CsvFields(options);
    this.lines = options.files.lines(part);
    this.linesToSkip = part.isFirst() ? options.skipLines : 0;
  }

  /** Divides a file where it is certain that no quoted value is open. */
  static List<FilePart> divide(DataFile file, long partSize, CsvOptions options) {
    if (options.lineBreaks == LineBreaks.ALWAYS
        || options.skipLines > 0
        || options.comment != CsvDialect.NONE) {
      return List.of(FilePart.whole(file));
    }
    CsvFields fields = new CsvFields(options);
    return options.files.divide(
        file, partSize, lines -> findContinuation(lines, fields, options) < 0);
  }

  /** Moves to the next record, and returns whether there is one. */
  boolean next() {
    options.files.skip(lines, linesToSkip);
    linesToSkip = 0;
    while (lines.next()) {
      if (!isIgnored()) {
        split();
        fields.checkAllowed(() -> "The record at " + lines.place().describe(options.files));
        return true;
      } else if (options.files.isRewriting() && !lines.isBlank()) {
        throw options.files.lossAt(
            lines.place(), "The table skips this comment. Take it out of the file.");
      }
    }
    return false;
  }

  CsvFields fields() {
    return fields;
  }

  String text() {
    return lines.text();
  }

  Place place() {
    return lines.place();
  }

  @Override
  public void close() {
    lines.close();
  }

  private boolean isIgnored() {
    return lines.start() == lines.end()
        || lines.buffer()[lines.start()] == options.comment
        || (options.lineBreaks != LineBreaks.ALWAYS && lines.isBlank());
  }

  private void split() {
    fields.split(lines.buffer(), lines.start(), lines.end());
    if (fields.isOpen() && options.lineBreaks != LineBreaks.NEVER) {
      String firstEnding = lines.ending();
      boolean joined = false;
      while (fields.isOpen() && joinLines()) {
        fields.split(lines.buffer(), lines.start(), lines.end());
        joined = true;
      }
      splitAgain(joined, firstEnding);
    }
  }

  /** Splits the record where looking ahead has left it, with a file's own line endings as LF. */
  private void splitAgain(boolean joined, String firstEnding) {
    // The last record of a file may have no ending but those inside it.
    String ending = lines.ending().isEmpty() ? firstEnding : lines.ending();
    if (joined && ending.startsWith("\r") && options.files.lineSeparator() == null) {
      byte[] record = Bytes.utf8(lines.text().replace(ending, "\n"));
      fields.split(record, 0, record.length);
    } else {
      fields.split(lines.buffer(), lines.start(), lines.end());
    }
  }

  private boolean joinLines() {
    int length = findContinuation(lines, fields, options);
    boolean joined = false;
    while (lines.end() - lines.start() <= length && lines.extend()) {
      joined = true;
    }
    return joined;
  }

  /**
   * Supposes that the current line ends inside quotes. Returns how far from the line's start the
   * value goes, or -1 if it cannot go on.
   */
  private static int findContinuation(LineReader lines, CsvFields fields, CsvOptions options) {
    if (options.lineBreaks == LineBreaks.NEVER) {
      return -1;
    }
    boolean always = options.lineBreaks == LineBreaks.ALWAYS;
    int quote;
    int after;
    do {
      quote = fields.findQuote(lines.buffer(), lines.end(), lines.filled());
      if (!always && quote - lines.end() > CsvOptions.WELL_FORMED_LIMIT) {
        return -1;
      }
      after = Math.min(quote + 1, lines.filled());
      while (after < lines.filled()
          && Bytes.isBlank(lines.buffer()[after])
          && !endsField(lines, fields, after)) {
        after++;
      }
    } while (after + fields.separatorLength() + MAX_LINE_SEPARATOR_BYTES > lines.filled()
        && lines.readMore());
    boolean closes =
        quote < lines.filled() && (after == lines.filled() || endsField(lines, fields, after));
    return always || closes ? quote - lines.start() : -1;
  }

  private static boolean endsField(LineReader lines, CsvFields fields, int at) {
    return lines.isSeparatorAt(at) || fields.isSeparatorAt(lines.buffer(), at, lines.filled());
  }
}
