package dev.tarn.format.lines;

import dev.tarn.store.DataFile;

/** The stored bytes of a file from the start of one record to the start of another, or the end. */
public record FilePart(DataFile file, long start, long end) {
  public static FilePart whole(DataFile file) {
    return new FilePart(file, 0, Long.MAX_VALUE);
  }

  public boolean isFirst() {
    return start == 0;
  }
}
