package dev.tarn.format;

import java.util.List;

/**
 * How rows lie in a data file: its format, that format's options, and the table's columns as the
 * file knows them.
 */
public record FileEncoding(Format format, FormatContext context, List<FileColumn> columns) {
  public FileEncoding with(FormatContext newContext) {
    return new FileEncoding(format, newContext, columns);
  }
}
