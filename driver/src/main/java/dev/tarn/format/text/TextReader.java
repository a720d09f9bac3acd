package dev.tarn.format.text;

import dev.tarn.format.Batch;
import dev.tarn.format.FileColumn;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.format.lines.Cell;
import dev.tarn.format.lines.LineReader;
import dev.tarn.format.lines.RecordReader;
import java.util.List;

/** Reads lines, or a whole file, as rows. */
final class TextReader extends RecordReader {
  private final LineReader lines;
  private final boolean wholeText;
  private final List<Cell> cells;
  private final BadRecords badRecords;

  TextReader(LineReader lines, boolean wholeText, List<FileColumn> wanted, BadRecords badRecords) {
    this.lines = lines;
    this.wholeText = wholeText;
    this.cells = wanted.stream().map(column -> new Cell(column, text -> text, true)).toList();
    this.badRecords = badRecords;
  }

  @Override
  protected boolean advance() {
    if (!(wholeText ? lines.rest() : lines.next())) {
      return false;
    }
    for (Cell cell : cells) {
      if (cell.read(lines.buffer(), lines.start(), lines.end()) != Cell.Outcome.EXACT) {
        badRecords.note(lines.place(), 1, cell::problem);
      }
    }
    return true;
  }

  @Override
  protected void store(Batch batch, int row) {
    for (int i = 0; i < cells.size(); i++) {
      cells.get(i).store(batch, i, row);
    }
  }

  @Override
  public void close() {
    lines.close();
  }
}
