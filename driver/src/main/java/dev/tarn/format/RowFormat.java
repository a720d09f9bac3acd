package dev.tarn.format;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** A format whose files are read and written in Java. */
public interface RowFormat extends Format {
  /**
   * Prepares to read some columns of any number of files.
   *
   * @param wanted indexes into {@code columns}, in the order in which a batch takes them
   */
  Scanner scanner(List<FileColumn> columns, List<Integer> wanted, FormatContext context);

  /**
   * Starts a file, and takes over its stream. Each row holds a value for each of {@code columns},
   * in that order.
   */
  RowWriter writer(OutputStream file, List<FileColumn> columns, FormatContext context)
      throws IOException;
}
