package dev.tarn.engine;

import dev.tarn.format.FileColumn;
import dev.tarn.format.Format;
import dev.tarn.format.FormatContext;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where and how to write a plan whose fields are {@code columns} followed by the partition columns.
 *
 * @param bucketing null unless the table is bucketed
 */
public record WriteRequest(
    Path staging,
    Format format,
    FormatContext context,
    List<FileColumn> columns,
    @Nullable Bucketing bucketing) {
  /** Spark's bucketing, by indexes into the columns. */
  public record Bucketing(int count, List<Integer> columns, List<Integer> sortColumns) {}
}
