package dev.tarn.storage.folder;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.storage.commit.PartitionChange;
import dev.tarn.storage.journal.Change;
import dev.tarn.storage.partition.PartitionPaths;
import dev.tarn.storage.partition.PartitionSelector;
import dev.tarn.store.Location;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Plans the changes that add, drop, rename and empty a table's partitions. */
final class PartitionPlanner implements PartitionChange.Visitor {
  private final TableEdit edit;
  private final Change change;
  private final TableDefinition table;
  private final EditedPartitions partitions;

  PartitionPlanner(TableEdit edit) {
    this.edit = edit;
    change = edit.change();
    table = edit.table();
    partitions = edit.partitions();
  }

  @Override
  public void add(PartitionChange.Add add) {
    change.lookAhead(add.partitions().stream().map(PartitionDefinition::location));
    for (PartitionDefinition partition : add.partitions()) {
      if (!partitions.startingWith(partition.key()).isEmpty()) {
        if (add.ifNotExists()) {
          continue;
        }
        throw alreadyExists(partition.key());
      }
      boolean isDefault =
          partition.location().equals(PartitionPaths.defaultFolder(table, partition.key()));
      Location folder =
          isDefault ? edit.newFolder(table.location(), partition.key()) : partition.location();
      change.claim(folder);
      edit.listing().logs().requireReadable(folder);
      if (!change.files().isFolder(folder)) {
        edit.place(List.of(), folder);
      }
      edit.folders().requireWritable(folder);
      partitions.register(partition);
    }
  }

  @Override
  public void drop(PartitionChange.Drop drop) {
    Set<PartitionDefinition> dropped = new LinkedHashSet<>();
    drop.selectors()
        .forEach(
            selector ->
                dropped.addAll(
                    drop.ifExists() ? partitions.select(selector) : partitions.require(selector)));
    dropped.forEach(partitions::unregister);
    change.lookAhead(
        dropped.stream().map(PartitionDefinition::location).filter(edit.folders()::owns));
    dropped.stream()
        .map(PartitionDefinition::location)
        .filter(edit.folders()::owns)
        .forEach(edit::remove);
  }

  @Override
  public void rename(PartitionChange.Rename rename) {
    PartitionDefinition old = only(rename.from());
    if (!partitions.startingWith(rename.to()).isEmpty()) {
      throw alreadyExists(rename.to());
    }
    Location location = old.location();
    Location owned = edit.folders().owned();
    if (owned != null
        && owned.contains(location)
        && !location.equals(owned)
        && partitions.keptIn(location).equals(List.of(old))) {
      location = edit.newFolder(owned, rename.to());
      planMove(old.location(), location, owned);
    }
    partitions.unregister(old);
    partitions.register(
        new PartitionDefinition(rename.to(), rename.to(), location, old.statistics()));
  }

  @Override
  public void relocate(PartitionChange.Relocate relocate) {
    change.claim(relocate.location());
    edit.listing().logs().requireReadable(relocate.location());
    partitions.register(
        only(relocate.partition()).withLocation(relocate.location()).withStatistics(null));
  }

  @Override
  public void truncate(PartitionChange.Truncate truncate) {
    PartitionSelector selector = truncate.selector();
    if (!table.isPartitioned() || !table.tracksPartitions()) {
      if (requireOwnedOrEmpty(table.location())) {
        WritePlanner.removeRows(edit);
        change.makeFolder(table.location());
      }
      return;
    }
    boolean namesOne = selector.key().size() == table.partitionColumns().size();
    List<PartitionDefinition> chosen =
        namesOne ? partitions.require(selector) : partitions.select(selector);
    change.lookAhead(chosen.stream().map(PartitionDefinition::location));
    for (PartitionDefinition partition : chosen) {
      if (requireOwnedOrEmpty(partition.location())) {
        edit.clear(partition.location(), selector.key().isEmpty() ? List.of() : partition.key());
        change.makeFolder(partition.location());
      }
      partitions.register(partition.withStatistics(null));
    }
  }

  @Override
  public void repair(PartitionChange.Repair repair) {
    Set<List<String>> known = new HashSet<>();
    Map<Location, PartitionDefinition> byFolder = new HashMap<>();
    if (repair.dropsMissing()) {
      change.lookAhead(
          partitions.startingWith(List.of()).stream().map(PartitionDefinition::location));
    }
    for (PartitionDefinition partition : partitions.startingWith(List.of())) {
      change.claim(partition.location());
      if (repair.dropsMissing() && !change.exists(partition.location())) {
        partitions.unregister(partition);
      } else {
        known.add(partition.values());
        byFolder.put(partition.location(), partition);
      }
    }
    // A table that starts to track its partitions must not lose sight of any.
    if (repair.addsFound() || !table.tracksPartitions()) {
      List<PartitionDefinition> found = edit.partitionFolders();
      requireNoTwins(found, byFolder.keySet());
      change.lookAhead(
          found.stream()
              .map(PartitionDefinition::location)
              .filter(folder -> !byFolder.containsKey(folder)));
      for (PartitionDefinition partition : found) {
        PartitionDefinition there = byFolder.get(partition.location());
        if ((there == null
                ? partition.location().isLocal() || change.exists(partition.location())
                : isMisread(there, partition))
            && known.add(partition.values())) {
          Optional.ofNullable(there).ifPresent(partitions::unregister);
          partitions.register(partition);
        }
      }
    }
    edit.startTracking();
  }

  /** The catalog tells partitions apart by their values, so it would show the rows of only one. */
  private void requireNoTwins(List<PartitionDefinition> found, Set<Location> registered) {
    Map<List<String>, Location> seen = new HashMap<>();
    for (PartitionDefinition partition : found) {
      Location twin = seen.put(partition.values(), partition.location());
      if (twin != null
          && holdsData(twin)
          && holdsData(partition.location())
          && !registered.containsAll(List.of(twin, partition.location()))) {
        throw Condition.CONFLICTING_DIRECTORY_STRUCTURES.error(
            "The folders "
                + twin.quoted()
                + " and "
                + partition.location().quoted()
                + " spell the same partition. Move the files of one into the other.");
      }
    }
  }

  private boolean holdsData(Location folder) {
    return edit.listing().holdsData(folder, file -> true);
  }

  /**
   * Hive and Spark take each escaped byte of UTF-8 for a letter, and a catalog may hold values read
   * so.
   */
  private static boolean isMisread(PartitionDefinition registered, PartitionDefinition found) {
    return found.values().stream()
        .map(
            value ->
                new String(value.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1))
        .toList()
        .equals(registered.values());
  }

  private void planMove(Location from, Location to, Location owned) {
    if (change.isLink(to) || !change.isEmpty(to)) {
      throw Condition.LOCATION_ALREADY_EXISTS.error(
          "The folder "
              + Quoting.name(to.uri())
              + " already holds files. Move them away, or register them with ADD PARTITION.");
    }
    edit.listing().logs().requireWritable(from);
    edit.occupants().requireNoLinkAbove(from, owned);
    edit.occupants().requireNoTenants(from, table, Set.of());
    change.relocate(from, to, owned.parent());
    edit.removeEmptyParents(from);
  }

  /** Returns whether the folder is one that Tarn made. */
  private boolean requireOwnedOrEmpty(Location folder) {
    change.claim(folder);
    if (!edit.folders().owns(folder) && !change.isEmpty(folder)) {
      throw Condition.INVALID_OPERATION.error(
          "The table "
              + table.name().quoted()
              + " keeps files in "
              + Quoting.name(folder.uri())
              + ", a folder that this warehouse did not make, and TRUNCATE does not remove those."
              + " Use INSERT OVERWRITE, or drop the partition.");
    }
    return edit.folders().owns(folder);
  }

  private PartitionDefinition only(PartitionSelector selector) {
    List<PartitionDefinition> spellings = partitions.require(selector);
    if (spellings.size() > 1) {
      throw Condition.INVALID_OPERATION.error(
          "Several folders of "
              + table.name().quoted()
              + " spell the partition "
              + Quoting.name(PartitionPaths.describe(table, spellings.get(0).key()))
              + ". Merge them into one, and run MSCK REPAIR TABLE with SYNC PARTITIONS.");
    }
    return spellings.get(0);
  }

  private TarnException alreadyExists(List<String> key) {
    return Condition.PARTITIONS_ALREADY_EXIST.error(
        "The table "
            + table.name().quoted()
            + " already has the partition "
            + Quoting.name(PartitionPaths.describe(table, key))
            + ". Drop it first, or choose other values.");
  }
}
