package dev.tarn.storage;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.metastore.Transaction;
import dev.tarn.storage.commit.Change;
import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Plans changes to the files and partitions of one table, and then makes them in the catalog. */
final class TableEdit {
  private final Change change;
  private final Ownership ownership;
  private final TableFolders folders;
  private final TableDefinition table;
  private final Set<PartitionDefinition> unregistered = new LinkedHashSet<>();
  private final List<PartitionDefinition> registered = new ArrayList<>();

  /** Claims the table's folders, provided that the table is still as the statement saw it. */
  TableEdit(Change change, Ownership ownership, TableDefinition planned) {
    this.change = change;
    this.ownership = ownership;
    table = planned.isStored() ? change.catalog().tables().current(planned) : planned;
    folders = ownership.claim(change, table);
  }

  TableDefinition table() {
    return table;
  }

  TableFolders folders() {
    return folders;
  }

  List<PartitionDefinition> partitions(List<String> leadingKey) {
    return change.catalog().partitions().startingWith(table, leadingKey);
  }

  void register(PartitionDefinition partition) {
    registered.add(partition);
  }

  void unregister(PartitionDefinition partition) {
    unregistered.add(partition);
  }

  /**
   * Returns the default folder of a partition that is not registered, provided that no other
   * partition uses it.
   */
  Path newFolder(Path top, List<String> key) {
    Path folder = PartitionPaths.defaultFolder(top, table, key);
    requireUnshared(folder, key);
    change.requireOwnName(folder, top);
    return folder;
  }

  void place(List<Path> staged, Path folder) {
    folders.requireWritable(folder);
    change.claim(folder);
    change.makeFolder(folder);
    staged.forEach(file -> change.place(file, folder, folders.home()));
  }

  /** Empties the folder of the partitions that start with this key. */
  void clear(Path folder, List<String> leadingKey) {
    folders.requireWritable(folder);
    requireUnshared(folder, leadingKey);
    ownership.clear(change, folder, folders.unnamedTop(folder), table.id(), folders.home());
  }

  /**
   * Removes the folder of a partition that is being unregistered, unless a partition that stays is
   * kept there.
   */
  void remove(Path folder) {
    Path top = folders.unnamedTop(folder);
    if (top == null
        || folder.equals(folders.owned())
        || !unregistered.containsAll(keptIn(folder))
        || !change.exists(folder)) {
      return;
    }
    folders.requireWritable(folder);
    ownership.requireNoLinkAbove(change, folder, top);
    ownership.requireNoTenants(change, folder, table, Set.of());
    change.retire(folder, folders.home());
    removeEmptyParents(folder);
  }

  void removeEmptyParents(Path folder) {
    for (Path parent = FileTree.parentOf(folder);
        folders.contains(FileTree.parentOf(parent)) && parent.getParent() != null;
        parent = parent.getParent()) {
      change.removeIfEmpty(parent);
    }
  }

  List<PartitionDefinition> keptIn(Path folder) {
    return change.catalog().partitions().keptIn(table, folder);
  }

  /** Stores the partitions, and a new version of the table without its statistics. */
  TableDefinition store(Transaction catalog) {
    unregistered.forEach(partition -> catalog.partitions().delete(table, partition));
    registered.forEach(partition -> catalog.partitions().put(table, partition));
    // Other tables over the same folder have new rows too.
    catalog.tables().namesAt(table.location()).stream()
        .filter(name -> !(table.isStored() && name.equals(table.name())))
        .forEach(name -> catalog.tables().countWrite(catalog.tables().require(name)));
    return table.isStored() ? catalog.tables().countWrite(catalog.tables().current(table)) : table;
  }

  private void requireUnshared(Path folder, List<String> leadingKey) {
    if (leadingKey.isEmpty()) {
      return;
    }
    for (PartitionDefinition other : keptIn(folder)) {
      if (!other.key().subList(0, leadingKey.size()).equals(leadingKey)
          && !unregistered.contains(other)) {
        throw Condition.INVALID_OPERATION.error(
            "The partition "
                + Quoting.name(PartitionPaths.describe(table, other.values()))
                + " of "
                + table.name().quoted()
                + " keeps its files in "
                + Quoting.name(PathPolicy.uri(folder))
                + ", so that folder cannot serve "
                + Quoting.name(PartitionPaths.describe(table, leadingKey))
                + " too. Give one of the two another location.");
      }
    }
  }
}
