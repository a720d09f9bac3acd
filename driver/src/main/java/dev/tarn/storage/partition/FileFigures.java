package dev.tarn.storage.partition;

import java.util.List;

/**
 * What a table's log says of a file's rows, so that the file need not be opened to be ruled out.
 */
public interface FileFigures {
  FileFigures UNKNOWN = column -> Bounds.UNKNOWN;

  Bounds bounds(String column);

  /** Returns false if the file's partition rules out a value of the column's own type. */
  default boolean mayHold(String column, Object value) {
    return true;
  }

  /** Returns what the files of one partition share, beside the values of partition columns. */
  default Object partition() {
    return List.of();
  }
}
