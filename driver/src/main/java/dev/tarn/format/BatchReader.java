package dev.tarn.format;

import java.io.Closeable;
import java.io.IOException;

/** Reads the rows of one split. */
public interface BatchReader extends Closeable {
  /** Fills the batch from row 0 and returns the number of rows, which is 0 only at the end. */
  int read(Batch batch) throws IOException;
}
