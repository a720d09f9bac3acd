package dev.tarn.format;

import dev.tarn.api.StructType;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Files that a query can read: a table's, or those at a path. */
public interface FileSource {
  /** Returns the data columns followed by the partition columns. */
  StructType schema();

  int partitionColumnCount();

  /** Returns the indexes into {@link #schema} in the order in which a query sees the columns. */
  default List<Integer> columnOrder() {
    return IntStream.range(0, schema().fields().size()).boxed().toList();
  }

  /** Returns whether Spark would read the files with Hive's reader, which names them otherwise. */
  default boolean isReadByHive() {
    return false;
  }

  /** Returns the folder or file that holds the data. */
  Path location();

  /** Lists, as one consistent version, the files of the partitions that the filter keeps. */
  FileScan scan(PartitionFilter filter);
}
