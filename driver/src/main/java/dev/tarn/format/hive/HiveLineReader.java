package dev.tarn.format.hive;

import dev.tarn.format.Batch;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.format.lines.Cell;
import dev.tarn.format.lines.FilePart;
import dev.tarn.format.lines.LineReader;
import dev.tarn.format.lines.RecordReader;
import java.util.List;

/** Turns the lines of one part of a file into rows. */
final class HiveLineReader extends RecordReader {
  private final HiveLines table;
  private final FilePart part;
  private final HiveLines.RowParser parser;
  private final BadRecords badRecords;
  private final LineReader lines;
  private long rowsLeft = -1;

  HiveLineReader(
      HiveLines table, FilePart part, HiveLines.RowParser parser, BadRecords badRecords) {
    this.table = table;
    this.part = part;
    this.parser = parser;
    this.badRecords = badRecords;
    this.lines = table.files().lines(part);
  }

  @Override
  protected boolean advance() {
    if (rowsLeft < 0) {
      rowsLeft = table.footerLines() == 0 ? Long.MAX_VALUE : countRows();
      if (part.isFirst() && table.headerLines() > 0) {
        // The first line names the columns, as it does in a new file.
        lines.next();
        table.files().skip(lines, table.headerLines() - 1);
      }
    }
    if (rowsLeft == 0) {
      table.files().skip(lines, table.footerLines());
      return false;
    } else if (!lines.next()) {
      return false;
    }
    rowsLeft--;
    parser.parse(lines).ifPresent(problem -> badRecords.note(lines.place(), 1, problem));
    if (table.files().isRewriting()) {
      table.files().checkWidth(lines.place(), parser.width(lines));
      table.files().checkDigits(lines.place(), parser.cells());
    }
    return true;
  }

  @Override
  protected void store(Batch batch, int row) {
    List<Cell> cells = parser.cells();
    for (int i = 0; i < cells.size(); i++) {
      cells.get(i).store(batch, i, row);
    }
  }

  @Override
  public void close() {
    lines.close();
  }

  private long countRows() {
    try (LineReader all = table.files().lines(part)) {
      return Math.max(0, all.count() - table.headerLines() - table.footerLines());
    }
  }
}
