package dev.tarn.format;

import dev.tarn.store.DataFile;
import java.io.IOException;
import java.util.List;

/** Reads chosen columns for one statement. Several threads may use it at once. */
public interface Scanner {
  /** A part of a file that one thread reads. */
  interface Split {
    BatchReader open() throws IOException;
  }

  /** Returns parts that together hold each row of the file once, in order. */
  List<Split> split(DataFile file) throws IOException;
}
