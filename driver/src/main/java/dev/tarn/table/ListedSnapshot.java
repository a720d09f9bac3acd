package dev.tarn.table;

import dev.tarn.api.StructType;
import dev.tarn.format.ScanFile;
import dev.tarn.storage.partition.PartitionFilter;
import dev.tarn.store.Location;
import java.util.List;
import java.util.stream.Stream;

/** Files that have been listed already, with the columns of the table that they come from. */
public record ListedSnapshot(
    Location location,
    StructType schema,
    int partitionColumnCount,
    List<Integer> columnOrder,
    List<ScanFile> listed)
    implements Snapshot {
  public static ListedSnapshot of(Snapshot whole, List<ScanFile> files) {
    return new ListedSnapshot(
        whole.location(), whole.schema(), whole.partitionColumnCount(), whole.columnOrder(), files);
  }

  @Override
  public Stream<ScanFile> files(PartitionFilter filter) {
    return listed.stream().filter(file -> file.passes(filter));
  }
}
