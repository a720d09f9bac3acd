package dev.tarn.format;

import dev.tarn.api.DataType;
import dev.tarn.storage.DataFile;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The files that one query reads of one table. A row is the data columns followed by the partition
 * columns.
 *
 * @param partitionsKept how many partitions the query's filters left, for EXPLAIN
 */
public record FileScan(
    Format format,
    FormatContext context,
    List<FileColumn> columns,
    List<DataType> partitionTypes,
    List<Entry> files,
    int partitionsKept) {
  private static final int SAMPLED_FILES = 20;

  /** Returns a few files, spread over the scan, that stand for all. */
  public List<DataFile> sample() {
    int count = Math.min(files.size(), SAMPLED_FILES);
    return IntStream.range(0, count)
        .mapToObj(i -> files.get((int) ((long) i * files.size() / count)).file())
        .toList();
  }

  /** A file, and the values of the partition columns for all of its rows. */
  public record Entry(DataFile file, List<@Nullable Object> partitionValues) {}
}
