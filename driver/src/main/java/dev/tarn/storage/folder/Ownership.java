package dev.tarn.storage.folder;

import dev.tarn.api.TableType;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.metastore.CatalogRows;
import dev.tarn.catalog.metastore.FolderRows;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.storage.journal.Change;
import dev.tarn.storage.lock.WarehouseIdentity;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import java.util.Optional;

/** Keeps track of the folders that this warehouse made, which are the only ones that it drops. */
final class Ownership {
  private final Change change;

  Ownership(Change change) {
    this.change = change;
  }

  /**
   * Returns where a table's writes are staged: beside a managed folder, so that a drop or a rename
   * leaves them be. Objects are staged in the warehouse.
   */
  static Location homeOf(TableDefinition table, FileTree files, Location root) {
    if (!table.location().isLocal()) {
      return root.child(Metastore.FOLDER);
    }
    return files.nearestFolder(
        table.kind() == TableType.MANAGED ? table.location().parent() : table.location());
  }

  static void forget(CatalogRows catalog, TableDefinition table) {
    catalog.tables().delete(table);
    catalog.ownedFolders().delete(FolderRows.owner(table));
  }

  void record(CatalogRows catalog, String owner, Location folder) {
    catalog.ownedFolders().put(owner, new FolderRows.Folder(folder, change.warehouse().toJson()));
  }

  /** Returns the folder that this warehouse made for a table or a database, if it made one. */
  Optional<Location> folderOf(CatalogRows catalog, String owner) {
    return catalog.ownedFolders().find(owner).filter(this::isOurs).map(FolderRows.Folder::location);
  }

  /** Returns the folders of a table that is about to be changed, after claiming them. */
  TableFolders claim(TableDefinition table) {
    change.claim(table.location());
    Optional<FolderRows.Folder> made =
        table.isStored()
            ? change.read(catalog -> catalog.ownedFolders().find(FolderRows.owner(table)))
            : Optional.empty();
    made.ifPresent(folder -> change.claim(folder.location()));
    return new TableFolders(
        table,
        made.filter(this::isOurs).map(FolderRows.Folder::location).orElse(null),
        made.filter(folder -> !isOurs(folder)).map(FolderRows.Folder::location).orElse(null),
        homeOf(table, change.files(), change.root()));
  }

  /** A copy of a warehouse has its own copy of each folder inside it, but not of those outside. */
  private boolean isOurs(FolderRows.Folder folder) {
    return change.root().contains(folder.location())
        || WarehouseIdentity.fromJson(folder.warehouse()).isSameWarehouse(change.warehouse());
  }
}
