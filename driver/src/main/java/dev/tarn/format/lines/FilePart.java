package dev.tarn.format.lines;

import java.nio.file.Path;

/** The stored bytes of a file from the start of one record to the start of another, or the end. */
public record FilePart(Path path, long start, long end) {
  public static FilePart whole(Path path) {
    return new FilePart(path, 0, Long.MAX_VALUE);
  }

  public boolean isFirst() {
    return start == 0;
  }
}
