package dev.tarn.storage.folder;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tarn.api.Condition;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.storage.commit.Conflicts;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.FileChanges.Mode;
import dev.tarn.storage.journal.Change;
import dev.tarn.storage.listing.FileNames;
import dev.tarn.storage.partition.PartitionPaths;
import dev.tarn.storage.partition.PartitionValues;
import dev.tarn.store.DataFile;
import dev.tarn.store.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans how one write's files go into their table. */
final class WritePlanner {
  private final TableEdit edit;
  private final FileChanges write;
  private final TableDefinition table;
  private final Map<List<String>, List<Location>> filesByKey = new LinkedHashMap<>();
  private final Map<List<String>, List<PartitionDefinition>> unregistered;

  private WritePlanner(TableEdit edit, FileChanges write) {
    this.edit = edit;
    this.write = write;
    table = edit.table();
    PartitionValues codec = PartitionValues.of(table, edit.settings());
    for (AddedFile added : write.added()) {
      filesByKey
          .computeIfAbsent(codec.key(added.partitionValues()), key -> new ArrayList<>())
          .add(added.file().location());
    }
    unregistered =
        !write.mode().overwrites()
            ? Map.of()
            : edit.unregisteredPartitions().stream()
                .collect(Collectors.groupingBy(PartitionDefinition::key));
  }

  /** Returns false if the write turns out to have nothing to do. */
  static boolean plan(TableEdit edit, FileChanges write) {
    if (write.mode() == Mode.OVERWRITE_IF_ABSENT
        && !edit.partitions().startingWith(write.staticKey()).isEmpty()) {
      return false;
    }
    new WritePlanner(edit, write).plan();
    return true;
  }

  /** Plans to remove all of a table's rows, and the folders of its partitions. */
  static void removeRows(TableEdit edit) {
    WritePlanner planner =
        new WritePlanner(edit, FileChanges.of(List.of(), Mode.OVERWRITE, List.of()));
    if (edit.table().isPartitioned()) {
      planner.removeUnwrittenPartitions();
    } else {
      edit.clear(edit.table().location(), List.of());
    }
  }

  private void plan() {
    Stream<Location> written =
        filesByKey.keySet().stream().map(key -> PartitionPaths.defaultFolder(table, key));
    edit.change()
        .lookAhead(
            Stream.concat(written, write.removed().stream().map(file -> file.location().parent())));
    write.taken().forEach(this::takeAway);
    if (write.mode().overwrites() && !write.removed().stream().allMatch(edit::isAsListed)) {
      throw Conflicts.written(table);
    }
    if (write.staticKey().size() == table.partitionColumns().size()) {
      // The one place that the statement names is made, or emptied, even if there are no rows.
      filesByKey.putIfAbsent(write.staticKey(), List.of());
    } else if (write.mode() == Mode.OVERWRITE) {
      removeUnwrittenPartitions();
    }
    filesByKey.forEach(this::planPartition);
    if (write.mode() == Mode.REWRITE) {
      new RemovalPlanner(edit).remove(write.removed());
    }
  }

  private void takeAway(DataFile file) {
    Change change = edit.change();
    Location folder = file.location().parent();
    change.claim(folder);
    edit.listing().logs().requireWritable(folder);
    edit.occupants().requireUnmanaged(folder);
    if (!edit.isAsListed(file)) {
      throw Condition.CONCURRENT_CHANGE.error(
          "The file "
              + file.location().quoted()
              + " changed while it was being loaded. Nothing was loaded; run the statement again.");
    }
    change.retire(file.location(), folder);
  }

  private void removeUnwrittenPartitions() {
    Location prefix = PartitionPaths.defaultFolder(table, write.staticKey());
    List<PartitionDefinition> replaced =
        Stream.concat(
                edit.partitions().startingWith(write.staticKey()).stream(),
                unregistered.values().stream()
                    .flatMap(List::stream)
                    .filter(found -> found.startsWith(write.staticKey())))
            .toList();
    edit.folders().requireWritable(prefix);
    edit.change().lookAhead(replaced.stream().map(PartitionDefinition::location));
    replaced.forEach(partition -> retireLinksAbove(partition.location(), prefix));
    List<PartitionDefinition> gone =
        replaced.stream().filter(partition -> !filesByKey.containsKey(partition.key())).toList();
    gone.forEach(edit.partitions()::unregister);
    gone.forEach(partition -> edit.clearAway(partition.location()));
    if (!table.isStored() || write.staticKey().isEmpty()) {
      edit.change().children(table.location()).stream()
          .filter(FileNames::isSideFile)
          .forEach(side -> edit.retire(side.location()));
    }
  }

  /**
   * All the partitions behind such a link are being replaced, so the link goes and its target
   * stays.
   */
  private void retireLinksAbove(Location partition, Location prefix) {
    for (Location above : Lists.reverse(partition.parent().upwards())) {
      if (prefix.contains(above)
          && !above.equals(table.location())
          && edit.change().isLink(above)) {
        edit.occupants()
            .requireNoLinkAbove(above, requireNonNull(edit.folders().unnamedTop(above)));
        edit.retire(above);
      }
    }
  }

  private void planPartition(List<String> key, List<Location> staged) {
    List<PartitionDefinition> partitions = edit.partitions().startingWith(key);
    if (partitions.isEmpty()) {
      partitions =
          List.of(
              PartitionDefinition.of(
                  key, key.isEmpty() ? table.location() : edit.newFolder(table.location(), key)));
    }
    if (write.mode() == Mode.OVERWRITE_DIRECTORY) {
      edit.clearDirectory();
    } else if (write.mode().overwrites()) {
      Stream.concat(partitions.stream(), unregistered.getOrDefault(key, List.of()).stream())
          .map(PartitionDefinition::location)
          .distinct()
          .forEach(folder -> edit.clear(folder, key));
    }
    if (table.isPartitioned() && table.tracksPartitions()) {
      partitions.forEach(partition -> edit.partitions().register(partition.withStatistics(null)));
    }
    edit.place(staged, partitions.get(0).location());
  }
}
