package dev.tarn.storage.folder;

import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.storage.listing.FileNames;
import dev.tarn.storage.partition.FolderName;
import dev.tarn.store.DataFile;
import dev.tarn.store.Location;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Plans the removal of the files that a change of rows has replaced. */
final class RemovalPlanner {
  private final TableEdit edit;
  private final TableDefinition table;

  RemovalPlanner(TableEdit edit) {
    this.edit = edit;
    table = edit.table();
  }

  /** The replacements must be in place, so that only partitions without rows count as empty. */
  void remove(List<DataFile> files) {
    Map<Location, List<DataFile>> byFolder =
        files.stream()
            .collect(
                Collectors.groupingBy(
                    file -> file.location().parent(), LinkedHashMap::new, Collectors.toList()));
    byFolder.forEach(edit::removeFiles);
    if (table.isPartitioned()) {
      byFolder.keySet().forEach(this::leave);
    }
  }

  /**
   * A partition whose last row has gone goes too, since its name holds values of those rows. One at
   * a location that a user chose stays registered.
   */
  private void leave(Location folder) {
    List<PartitionDefinition> here =
        edit.partitions().keptIn(folder).stream()
            .filter(partition -> partition.location().equals(folder))
            .toList();
    here.forEach(partition -> edit.partitions().requireUnshared(folder, partition.key()));
    boolean isDefault =
        table.location().contains(folder) && FolderName.parse(folder.name()).isPresent();
    if (isDefault && edit.change().children(folder).stream().noneMatch(FileNames::isVisible)) {
      here.forEach(edit.partitions()::unregister);
      edit.clearAway(folder);
    } else {
      here.forEach(partition -> edit.partitions().register(partition.withStatistics(null)));
    }
  }
}
