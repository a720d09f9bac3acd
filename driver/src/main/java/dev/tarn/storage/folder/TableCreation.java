package dev.tarn.storage.folder;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TableType;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.ColumnIds;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.catalog.metastore.CatalogRows;
import dev.tarn.catalog.metastore.FolderRows;
import dev.tarn.storage.commit.CreateMode;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.storage.journal.Change;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.storage.listing.FileNames;
import dev.tarn.storage.listing.Glob;
import dev.tarn.store.Location;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans a new table or view, in place of any that the mode lets it replace. */
final class TableCreation {
  private final Change change;
  private final CreateMode mode;
  private final @Nullable TableDefinition replaced;
  private final TableDefinition table;

  TableCreation(Change change, TableDefinition wanted, CreateMode mode) {
    this.change = change;
    this.mode = mode;
    if (!wanted.isView()) {
      change.claim(wanted.location());
    }
    replaced = change.read(catalog -> checkName(catalog, wanted)).orElse(null);
    table = ColumnIds.forNewTable(wanted, replaced == null ? 0 : replaced.history().lastId());
  }

  boolean isNeedless() {
    return replaced != null && mode == CreateMode.IF_NOT_EXISTS;
  }

  Optional<TableDefinition> replaced() {
    return Optional.ofNullable(replaced);
  }

  /** Makes room for the table, and returns the edit that can fill it. */
  TableEdit planFolder(Occupants occupants, FileListing listing, TableCommit commit) {
    boolean writesRows = commit.files() != null;
    Location location = table.location();
    if (replaced != null) {
      planReplacement(replaced, occupants, listing, commit);
    }
    if (table.kind() == TableType.MANAGED) {
      occupants.requireVacant(location, table);
    }
    TableEdit edit = new TableEdit(change, occupants, listing, table, commit.settings());
    if (table.kind() == TableType.MANAGED || writesRows) {
      listing.logs().requireWritable(location);
      requireNoData(location);
      change.makeFolder(location);
    } else if (table.isHive() && !change.exists(location) && !Glob.isPattern(location.path())) {
      // Of the external tables, Spark makes a missing folder only for Hive's.
      change.makeFolder(location);
    }
    return edit;
  }

  TableDefinition store(CatalogRows catalog) {
    if (!checkName(catalog, table)
        .map(TableDefinition::id)
        .equals(replaced().map(TableDefinition::id))) {
      throw Condition.CONCURRENT_CHANGE.error(
          "Another statement created or dropped "
              + table.name().quoted()
              + " while this one ran. This one changed nothing; run it again.");
    }
    replaced().ifPresent(old -> Ownership.forget(catalog, old));
    TableDefinition stored = table.toBuilder().id(catalog.tables().nextId()).version(1).build();
    catalog.tables().insert(stored);
    if (stored.kind() == TableType.MANAGED) {
      new Ownership(change).record(catalog, FolderRows.owner(stored), stored.location());
    }
    return stored;
  }

  static TarnException alreadyExists(TableName name) {
    return Condition.TABLE_OR_VIEW_ALREADY_EXISTS.error(
        "The table or view "
            + name.quoted()
            + " already exists. Choose another name, or drop it first.");
  }

  private void planReplacement(
      TableDefinition old, Occupants occupants, FileListing listing, TableCommit commit) {
    Location owned = new Ownership(change).claim(old).owned();
    if (owned != null) {
      if (table.kind() == TableType.EXTERNAL && owned.contains(table.location())) {
        throw Condition.INVALID_OPERATION.error(
            "Replacing the managed table "
                + table.name().quoted()
                + " removes its folder, so the new table cannot be located there. Choose another"
                + " location.");
      }
      if (!old.isLake()) {
        listing.logs().requireWritable(owned);
      }
      occupants.retireFolderOf(old, owned, Set.of());
    } else if (commit.files() != null
        && table.kind() == TableType.EXTERNAL
        && !old.isLake()
        && isAtOwnLocation(old)) {
      WritePlanner.removeRows(new TableEdit(change, occupants, listing, old, commit.settings()));
    }
  }

  private boolean isAtOwnLocation(TableDefinition old) {
    return change.files().real(old.location()).equals(change.files().real(table.location()));
  }

  private void requireNoData(Location location) {
    if (change.children(location).stream()
        .anyMatch(
            entry ->
                (location.isLocal() || entry.isFile() || !change.isEmpty(entry.location()))
                    && (replaced == null
                        || !isAtOwnLocation(replaced)
                        || FileNames.isVisible(entry)))) {
      throw Condition.INVALID_OPERATION.error(
          "The location "
              + Quoting.name(location.uri())
              + " already holds files, and CREATE TABLE AS SELECT does not write over them. Choose"
              + " an empty folder, or create the table and then INSERT OVERWRITE it.");
    }
  }

  /**
   * Returns the table that has the name now, or throws if the mode does not allow for what is
   * there.
   */
  private Optional<TableDefinition> checkName(CatalogRows catalog, TableDefinition wanted) {
    catalog.databases().require(wanted.name().database());
    Optional<TableDefinition> old =
        mode == CreateMode.REPLACE
            ? Optional.of(catalog.tables().require(wanted.name()))
            : catalog.tables().find(wanted.name());
    if (old.isPresent() && mode == CreateMode.CREATE) {
      throw alreadyExists(wanted.name());
    } else if (old.isPresent()
        && mode != CreateMode.IF_NOT_EXISTS
        && old.get().isView() != wanted.isView()) {
      throw wanted.isView()
          ? Condition.EXPECT_VIEW_NOT_TABLE.error(
              wanted.name().quoted() + " is a table, and a view cannot replace it. Drop it first.")
          : Condition.EXPECT_TABLE_NOT_VIEW.error(
              wanted.name().quoted() + " is a view, and a table cannot replace it. Drop it first.");
    }
    return old;
  }
}
