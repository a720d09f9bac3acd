package dev.tarn.format.lines;

import dev.tarn.format.Batch;
import dev.tarn.format.BatchReader;
import java.io.IOException;

/** Fills batches one record at a time, so that a record can be dropped before any cell is set. */
public abstract class RecordReader implements BatchReader {
  /** Reads the next record that gives a row, and returns whether there is one. */
  protected abstract boolean advance() throws IOException;

  protected abstract void store(Batch batch, int row);

  @Override
  public final int read(Batch batch) throws IOException {
    int rows = 0;
    while (rows < batch.capacity() && advance()) {
      store(batch, rows++);
    }
    return rows;
  }
}
