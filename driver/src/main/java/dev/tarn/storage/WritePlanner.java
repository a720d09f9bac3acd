package dev.tarn.storage;

import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Plans how one write's files go into their table. */
final class WritePlanner {
  private final TableEdit change;
  private final TableWrite write;
  private final TableDefinition table;
  private final Map<List<String>, List<Path>> filesByKey;

  private WritePlanner(TableEdit change, TableWrite write) {
    this.change = change;
    this.write = write;
    table = change.table();
    filesByKey = new LinkedHashMap<>(write.filesByKey());
  }

  /** Returns false if the write turns out to have nothing to do. */
  static boolean plan(TableEdit change, TableWrite write) {
    if (write.mode() == TableWrite.Mode.OVERWRITE_IF_ABSENT
        && !change.partitions(write.staticKey()).isEmpty()) {
      return false;
    }
    new WritePlanner(change, write).plan();
    return true;
  }

  private void plan() {
    if (write.staticKey().size() == table.partitionColumns().size()) {
      // The one place that the statement names is made, or emptied, even if there are no rows.
      filesByKey.putIfAbsent(write.staticKey(), List.of());
    } else if (write.mode() == TableWrite.Mode.OVERWRITE) {
      clearMatchingPartitions();
    }
    filesByKey.forEach(this::planPartition);
  }

  private void clearMatchingPartitions() {
    Path prefix = PartitionPaths.defaultFolder(table, write.staticKey());
    List<PartitionDefinition> gone =
        change.partitions(write.staticKey()).stream()
            .filter(partition -> !filesByKey.containsKey(partition.key()))
            .toList();
    gone.forEach(change::unregister);
    change.clear(prefix, write.staticKey());
    gone.forEach(partition -> change.remove(partition.location()));
  }

  private void planPartition(List<String> key, List<Path> staged) {
    List<PartitionDefinition> partitions =
        table.isPartitioned() ? change.partitions(key) : List.of();
    if (partitions.isEmpty()) {
      partitions =
          List.of(
              PartitionDefinition.of(
                  key, key.isEmpty() ? table.location() : change.newFolder(table.location(), key)));
    }
    for (PartitionDefinition partition : partitions) {
      if (write.mode() != TableWrite.Mode.APPEND) {
        change.clear(partition.location(), key);
      }
      if (table.isPartitioned() && table.tracksPartitions()) {
        change.register(partition.withStatistics(null));
      }
    }
    change.place(staged, partitions.get(0).location());
  }
}
