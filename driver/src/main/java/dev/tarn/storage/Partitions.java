package dev.tarn.storage;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.storage.commit.Change;
import dev.tarn.storage.commit.Coordinator;
import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Adds, drops, renames and empties the partitions of tables. Each method is one atomic operation.
 */
public final class Partitions {
  private final Coordinator coordinator;
  private final Ownership ownership;

  Partitions(Coordinator coordinator, Ownership ownership) {
    this.coordinator = coordinator;
    this.ownership = ownership;
  }

  /** Registers partitions, and makes their folders. */
  public void add(
      TableDefinition table, List<PartitionDefinition> partitions, boolean ifNotExists) {
    run(
        table,
        (change, edit) -> {
          Set<List<String>> added = new HashSet<>();
          for (PartitionDefinition partition : partitions) {
            if (!added.add(partition.key()) || !edit.partitions(partition.key()).isEmpty()) {
              if (ifNotExists) {
                continue;
              }
              throw alreadyExists(table, partition.key());
            }
            boolean isDefault =
                partition.location().equals(PartitionPaths.defaultFolder(table, partition.key()));
            edit.place(
                List.of(),
                isDefault
                    ? edit.newFolder(table.location(), partition.key())
                    : partition.location());
            edit.register(partition);
          }
        });
  }

  /** Unregisters partitions, and removes those of their folders that Tarn made. */
  public void drop(TableDefinition table, List<PartitionSelector> selectors, boolean ifExists) {
    run(
        table,
        (change, edit) -> {
          Set<PartitionDefinition> dropped = new LinkedHashSet<>();
          selectors.forEach(
              selector ->
                  dropped.addAll(
                      ifExists
                          ? selector.select(change.catalog(), table)
                          : selector.require(change.catalog(), table)));
          dropped.forEach(edit::unregister);
          dropped.stream()
              .map(PartitionDefinition::location)
              .filter(edit.folders()::owns)
              .forEach(edit::remove);
        });
  }

  /** Gives a partition other values. Its folder moves if Tarn made it. */
  public void rename(TableDefinition table, PartitionSelector from, List<String> to) {
    run(
        table,
        (change, edit) -> {
          PartitionDefinition old = only(table, from.require(change.catalog(), table));
          if (!edit.partitions(to).isEmpty()) {
            throw alreadyExists(table, to);
          }
          Path location = old.location();
          Path owned = edit.folders().owned();
          if (owned != null
              && location.startsWith(owned)
              && edit.keptIn(location).equals(List.of(old))
              && !location.equals(owned)) {
            location = edit.newFolder(owned, to);
            planMove(change, edit, old.location(), location, owned);
          }
          edit.unregister(old);
          edit.register(new PartitionDefinition(to, to, location, old.statistics()));
        });
  }

  /** Points a partition at another folder, and moves nothing. */
  public void setLocation(TableDefinition table, PartitionSelector selector, Path location) {
    run(
        table,
        (change, edit) -> {
          change.claim(location);
          edit.register(
              only(table, selector.require(change.catalog(), table))
                  .withLocation(location)
                  .withStatistics(null));
        });
  }

  /** Removes the rows of a managed table, or of some of its partitions, which stay registered. */
  public void truncate(TableDefinition table, PartitionSelector selector) {
    run(
        table,
        (change, edit) -> {
          if (!table.isPartitioned() || !table.tracksPartitions()) {
            truncate(change, edit, table.location(), List.of());
            return;
          }
          boolean namesOne = selector.key().size() == table.partitionColumns().size();
          for (PartitionDefinition partition :
              namesOne
                  ? selector.require(change.catalog(), table)
                  : selector.select(change.catalog(), table)) {
            truncate(
                change,
                edit,
                partition.location(),
                selector.key().isEmpty() ? List.of() : partition.key());
            edit.register(partition.withStatistics(null));
          }
        });
  }

  /**
   * Brings the registered partitions into line with the folders, and has the table track them from
   * now on.
   *
   * @param found the partitions to register, unless they or their folders are registered already
   * @param dropMissing whether partitions whose folders have gone are unregistered
   */
  public void repair(TableDefinition table, List<PartitionDefinition> found, boolean dropMissing) {
    coordinator.run(
        change -> {
          TableEdit edit = new TableEdit(change, ownership, table);
          Set<List<String>> known = new HashSet<>();
          Set<Path> used = new HashSet<>();
          for (PartitionDefinition partition : edit.partitions(List.of())) {
            change.claim(partition.location());
            if (dropMissing && !change.exists(partition.location())) {
              edit.unregister(partition);
            } else {
              known.add(partition.values());
              used.add(partition.location());
            }
          }
          found.stream()
              .filter(
                  partition ->
                      !used.contains(partition.location())
                          && change.exists(partition.location())
                          && known.add(partition.values()))
              .forEach(edit::register);
          return catalog ->
              catalog
                  .tables()
                  .update(edit.store(catalog).toBuilder().tracksPartitions(true).build());
        });
  }

  /**
   * Stores new statistics for those of the partitions that are still registered at the same place.
   */
  void update(TableDefinition table, List<PartitionDefinition> partitions) {
    coordinator.run(
        change -> {
          TableEdit edit = new TableEdit(change, ownership, table);
          return catalog -> {
            for (PartitionDefinition partition : partitions) {
              if (edit.partitions(partition.key()).stream()
                  .anyMatch(now -> now.withStatistics(partition.statistics()).equals(partition))) {
                catalog.partitions().put(table, partition);
              }
            }
            return catalog.tables().update(edit.table());
          };
        });
  }

  private void planMove(Change change, TableEdit edit, Path from, Path to, Path owned) {
    if (change.isLink(to) || !change.children(to).isEmpty()) {
      throw Condition.LOCATION_ALREADY_EXISTS.error(
          "The folder "
              + Quoting.name(PathPolicy.uri(to))
              + " already holds files. Move them away, or register them with ADD PARTITION.");
    }
    ownership.requireNoLinkAbove(change, from, owned);
    ownership.requireNoTenants(change, from, edit.table(), Set.of());
    change.relocate(from, to, FileTree.parentOf(owned));
    edit.removeEmptyParents(from);
  }

  private static void truncate(Change change, TableEdit edit, Path folder, List<String> key) {
    change.claim(folder);
    if (edit.folders().owns(folder)) {
      edit.clear(folder, key);
      change.makeFolder(folder);
    } else if (!change.children(folder).isEmpty()) {
      throw Condition.INVALID_OPERATION.error(
          "The table "
              + edit.table().name().quoted()
              + " keeps files in "
              + Quoting.name(PathPolicy.uri(folder))
              + ", a folder that this warehouse did not make, and TRUNCATE does not remove those. Use INSERT OVERWRITE, or drop the partition.");
    }
  }

  private void run(TableDefinition table, BiConsumer<Change, TableEdit> planner) {
    coordinator.run(
        change -> {
          TableEdit edit = new TableEdit(change, ownership, table);
          planner.accept(change, edit);
          return edit::store;
        });
  }

  private static PartitionDefinition only(
      TableDefinition table, List<PartitionDefinition> spellings) {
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

  private static TarnException alreadyExists(TableDefinition table, List<String> key) {
    return Condition.PARTITIONS_ALREADY_EXIST.error(
        "The table "
            + table.name().quoted()
            + " already has the partition "
            + Quoting.name(PartitionPaths.describe(table, key))
            + ". Drop it first, or choose other values.");
  }
}
