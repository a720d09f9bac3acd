package dev.tarn.storage;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TableType;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.ColumnIds;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.catalog.metastore.FolderRows;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.catalog.metastore.Transaction;
import dev.tarn.storage.commit.Change;
import dev.tarn.storage.commit.Coordinator;
import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Creates, replaces, alters, renames and drops tables and views. */
final class TableOperations {
  private final Metastore metastore;
  private final Coordinator coordinator;
  private final Ownership ownership;

  TableOperations(Metastore metastore, Coordinator coordinator, Ownership ownership) {
    this.metastore = metastore;
    this.coordinator = coordinator;
    this.ownership = ownership;
  }

  static Path defaultLocation(Transaction catalog, TableName name) {
    return PathPolicy.child(catalog.databases().require(name.database()).location(), name.table());
  }

  /**
   * Plans a new table, in place of any that the mode lets it replace.
   *
   * @param filesByKey the rows of CREATE TABLE AS SELECT, or null for a table that takes what is at
   *     its location
   */
  Function<Transaction, Optional<TableDefinition>> planCreation(
      Change change,
      TableDefinition wanted,
      CreateMode mode,
      @Nullable Map<List<String>, List<Path>> filesByKey) {
    Optional<TableDefinition> old = checkName(change.catalog(), wanted, mode);
    if (old.isPresent() && mode == CreateMode.IF_NOT_EXISTS) {
      return catalog -> Optional.empty();
    }
    TableDefinition table =
        ColumnIds.forNewTable(wanted, old.map(replaced -> replaced.history().lastId()).orElse(0));
    List<PartitionDefinition> partitions = new ArrayList<>();
    if (!table.isView()) {
      change.claim(table.location());
      old.ifPresent(replaced -> planReplacement(change, replaced, table));
      planFolder(change, table, filesByKey != null);
      Objects.requireNonNullElse(filesByKey, Map.<List<String>, List<Path>>of())
          .forEach(
              (key, staged) -> {
                Path folder = PartitionPaths.defaultFolder(table, key);
                staged.forEach(file -> change.place(file, folder, ownership.homeOf(table)));
                if (table.isPartitioned() && table.tracksPartitions()) {
                  partitions.add(PartitionDefinition.of(key, folder));
                }
              });
    }
    return catalog -> {
      if (!checkName(catalog, wanted, mode)
          .map(TableDefinition::id)
          .equals(old.map(TableDefinition::id))) {
        throw Condition.CONCURRENT_CHANGE.error(
            "Another statement created or dropped "
                + table.name().quoted()
                + " while this one ran. This one changed nothing; run it again.");
      }
      old.ifPresent(replaced -> forget(catalog, replaced));
      TableDefinition stored = table.toBuilder().id(catalog.tables().nextId()).version(1).build();
      catalog.tables().insert(stored);
      partitions.forEach(partition -> catalog.partitions().put(stored, partition));
      if (stored.kind() == TableType.MANAGED) {
        ownership.record(catalog, FolderRows.owner(stored), stored.location());
      }
      return Optional.of(stored);
    };
  }

  /**
   * Returns the table that has the name now, or throws if the mode does not allow for what is
   * there.
   */
  static Optional<TableDefinition> checkName(
      Transaction catalog, TableDefinition table, CreateMode mode) {
    catalog.databases().require(table.name().database());
    Optional<TableDefinition> old =
        mode == CreateMode.REPLACE
            ? Optional.of(catalog.tables().require(table.name()))
            : catalog.tables().find(table.name());
    if (old.isPresent() && mode == CreateMode.CREATE) {
      throw alreadyExists(table.name());
    } else if (old.isPresent()
        && mode != CreateMode.IF_NOT_EXISTS
        && old.get().isView() != table.isView()) {
      throw table.isView()
          ? Condition.EXPECT_VIEW_NOT_TABLE.error(
              table.name().quoted() + " is a table, and a view cannot replace it. Drop it first.")
          : Condition.EXPECT_TABLE_NOT_VIEW.error(
              table.name().quoted() + " is a view, and a table cannot replace it. Drop it first.");
    }
    return old;
  }

  /**
   * Applies the change outside any transaction, and stores the result only if the definition is
   * still the same.
   */
  TableDefinition alter(TableName name, UnaryOperator<TableDefinition> alteration) {
    while (true) {
      TableDefinition before = metastore.read(catalog -> catalog.tables().require(name));
      TableDefinition after =
          ColumnIds.forChange(before, alteration.apply(before)).toBuilder()
              .id(before.id())
              .name(name)
              .build();
      Optional<TableDefinition> stored =
          coordinator.run(
              change -> {
                if (!before.isView()) {
                  change.claim(before.location());
                  change.claim(after.location());
                }
                return catalog ->
                    catalog
                        .tables()
                        .find(name)
                        .filter(
                            now -> now.toBuilder().version(before.version()).build().equals(before))
                        .map(unchanged -> catalog.tables().update(after));
              });
      if (stored.isPresent()) {
        return stored.get();
      }
    }
  }

  void rename(TableDefinition planned, TableName to) {
    coordinator.run(
        change -> {
          TableDefinition table = requireSame(change.catalog(), planned);
          requireFree(change.catalog(), to);
          Path from = table.isView() ? null : ownership.claim(change, table).owned();
          if (from == null) {
            return catalog -> catalog.tables().update(table.toBuilder().name(to).build());
          }
          Path folder =
              to.database().equals(table.name().database())
                  ? PathPolicy.child(FileTree.parentOf(from), to.table())
                  : defaultLocation(change.catalog(), to);
          TableDefinition renamed =
              table.toBuilder()
                  .name(to)
                  .storage(
                      table.requireStorage().withLocation(rebase(table.location(), from, folder)))
                  .build();
          change.claim(folder);
          ownership.requireVacant(change, folder, renamed);
          ownership.requireNoTenants(change, from, table, Set.of());
          change.relocate(from, folder, FileTree.parentOf(from));
          return catalog -> {
            requireFree(catalog, to);
            for (PartitionDefinition partition : catalog.partitions().keptIn(table, from)) {
              catalog
                  .partitions()
                  .put(table, partition.withLocation(rebase(partition.location(), from, folder)));
            }
            ownership.record(catalog, FolderRows.owner(table), folder);
            return catalog.tables().update(renamed);
          };
        });
  }

  void drop(TableDefinition planned) {
    coordinator.run(
        change -> {
          TableDefinition table = requireSame(change.catalog(), planned);
          planRemoval(change, table, Set.of());
          return catalog -> forget(catalog, table);
        });
  }

  /** Plans to remove the folder that was made for a table, if one was, and returns it. */
  @Nullable Path planRemoval(Change change, TableDefinition table, Set<Long> leaving) {
    Path owned = table.isView() ? null : ownership.claim(change, table).owned();
    if (owned != null) {
      ownership.requireNoTenants(change, owned, table, leaving);
      change.retire(owned, FileTree.parentOf(owned));
    }
    return owned;
  }

  static TableDefinition forget(Transaction catalog, TableDefinition table) {
    catalog.tables().delete(table);
    catalog.ownedFolders().delete(FolderRows.owner(table));
    return table;
  }

  private void planReplacement(Change change, TableDefinition replaced, TableDefinition table) {
    Path removed = planRemoval(change, replaced, Set.of());
    if (removed != null
        && table.kind() == TableType.EXTERNAL
        && table.location().startsWith(removed)) {
      throw Condition.INVALID_OPERATION.error(
          "Replacing the managed table "
              + table.name().quoted()
              + " removes its folder, so the new table cannot be located there. Choose another location.");
    }
  }

  private void planFolder(Change change, TableDefinition table, boolean writesRows) {
    if (table.kind() == TableType.MANAGED) {
      ownership.requireVacant(change, table.location(), table);
    } else if (!writesRows) {
      // Of the external tables, Spark makes a missing folder only for Hive's.
      if (!table.isHive() || change.exists(table.location()) || Glob.isPattern(table.location())) {
        return;
      }
    } else if (!change.children(table.location()).isEmpty()) {
      throw Condition.INVALID_OPERATION.error(
          "The location "
              + Quoting.name(PathPolicy.uri(table.location()))
              + " already holds files, and CREATE TABLE AS SELECT does not write over them. Choose an empty folder, or create the table and then INSERT OVERWRITE it.");
    }
    change.makeFolder(table.location());
  }

  private static TableDefinition requireSame(Transaction catalog, TableDefinition planned) {
    TableDefinition table = catalog.tables().require(planned.name());
    // A table that has been replaced meanwhile is not the one that the statement checked.
    return table.id() == planned.id() ? table : catalog.tables().current(planned);
  }

  private static void requireFree(Transaction catalog, TableName name) {
    catalog.databases().require(name.database());
    if (catalog.tables().find(name).isPresent()) {
      throw alreadyExists(name);
    }
  }

  private static TarnException alreadyExists(TableName name) {
    return Condition.TABLE_OR_VIEW_ALREADY_EXISTS.error(
        "The table or view "
            + name.quoted()
            + " already exists. Choose another name, or drop it first.");
  }

  private static Path rebase(Path path, Path from, Path to) {
    return path.startsWith(from) ? to.resolve(from.relativize(path)) : path;
  }
}
