package dev.tarn.engine;

import dev.tarn.format.FileColumn;
import dev.tarn.format.FileEncoding;
import dev.tarn.format.Format;
import dev.tarn.format.FormatContext;
import dev.tarn.store.WorkFolder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where and how to write a plan whose fields are the encoding's columns followed by the partition
 * columns.
 *
 * @param bucketing null unless the table is bucketed
 */
public record WriteRequest(
    WorkFolder staging, FileEncoding encoding, @Nullable Bucketing bucketing) {
  /** Spark's bucketing, by indexes into the columns. */
  public record Bucketing(int count, List<Integer> columns, List<Integer> sortColumns) {}

  public Format format() {
    return encoding.format();
  }

  public FormatContext context() {
    return encoding.context();
  }

  public List<FileColumn> columns() {
    return encoding.columns();
  }
}
