package dev.tarn.storage;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TableType;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.metastore.FolderRows;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.catalog.metastore.TableRows.Tenant;
import dev.tarn.catalog.metastore.Transaction;
import dev.tarn.storage.commit.Change;
import dev.tarn.storage.commit.WarehouseIdentity;
import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides what Tarn may remove. Every removal of a folder or of its contents is planned here. */
final class Ownership {
  private final Path root;
  private final FileTree files;
  private final WarehouseIdentity here;

  Ownership(Path root, FileTree files, WarehouseIdentity here) {
    this.root = root;
    this.files = files;
    this.here = here;
  }

  void record(Transaction catalog, String owner, Path folder) {
    catalog.ownedFolders().put(owner, new FolderRows.Folder(folder, here.toJson()));
  }

  /** Returns the folder that this warehouse made for a table or a database, if it made one. */
  Optional<Path> folderOf(Transaction catalog, String owner) {
    return catalog.ownedFolders().find(owner).filter(this::isOurs).map(FolderRows.Folder::location);
  }

  /** Returns the files of a table that is about to be changed, after claiming them. */
  TableFolders claim(Change change, TableDefinition table) {
    Optional<FolderRows.Folder> made =
        change.catalog().ownedFolders().find(FolderRows.owner(table));
    change.claim(table.location());
    made.ifPresent(folder -> change.claim(folder.location()));
    return new TableFolders(
        table,
        made.filter(this::isOurs).map(FolderRows.Folder::location).orElse(null),
        made.filter(folder -> !isOurs(folder)).map(FolderRows.Folder::location).orElse(null),
        homeOf(table));
  }

  /**
   * Returns where a table's writes are staged: beside a managed folder, so that a drop or a rename
   * leaves them be.
   */
  Path homeOf(TableDefinition table) {
    return files.nearestFolder(
        table.kind() == TableType.MANAGED ? FileTree.parentOf(table.location()) : table.location());
  }

  /**
   * Refuses to make a managed table's folder where there are files, or where another managed table
   * has its own.
   */
  void requireVacant(Change change, Path folder, TableDefinition table) {
    if (folder.startsWith(root.resolve(Metastore.FOLDER))) {
      throw Condition.LOCATION_ALREADY_EXISTS.error(
          "The folder of "
              + table.name().quoted()
              + " would be the one that holds the catalog. Choose another name.");
    }
    for (Tenant tenant : tenants(change, folder, table.id())) {
      if (!tenant.table().equals(table.name())
          && change.catalog().tables().require(tenant.table()).kind() == TableType.MANAGED) {
        throw Condition.LOCATION_ALREADY_EXISTS.error(
            "The location "
                + Quoting.name(PathPolicy.uri(folder))
                + " of "
                + table.name().quoted()
                + " is in use by "
                + tenant.table().quoted()
                + ". Choose another name.");
      }
    }
    if (change.isLink(folder)
        || !change.children(folder).isEmpty()
        || (change.exists(folder) && !files.isFolder(folder))) {
      throw Condition.LOCATION_ALREADY_EXISTS.error(
          "The location "
              + Quoting.name(PathPolicy.uri(folder))
              + " of "
              + table.name().quoted()
              + " already holds files. Choose another name, move the files away, or make an external table over them.");
    }
  }

  /**
   * Refuses to remove or move a folder in which a table, other than those that go with it, keeps
   * files.
   */
  void requireNoTenants(Change change, Path folder, TableDefinition table, Set<Long> leaving) {
    if (root.startsWith(folder)) {
      throw holdsCatalog(folder);
    }
    for (Tenant tenant : tenants(change, folder, table.id())) {
      if (!leaving.contains(tenant.tableId()) || isApart(tenant.location(), folder)) {
        throw occupied(folder, tenant);
      }
    }
  }

  /**
   * Plans to empty a folder that a statement names.
   *
   * @param top the outermost path, at or above the folder, that must not be followed if it is a
   *     link
   */
  void clear(Change change, Path folder, @Nullable Path top, long tableId, Path home) {
    change.claim(folder);
    if (top != null) {
      requireNoLinkAbove(change, folder, top);
      if (change.isLink(folder)) {
        change.retire(folder, home);
        change.makeFolder(folder);
      }
    }
    List<Path> children = change.children(folder);
    if (children.isEmpty()) {
      return;
    } else if (root.startsWith(files.realPath(folder))
        || children.contains(folder.resolve(Metastore.FOLDER))) {
      throw holdsCatalog(folder);
    }
    for (Tenant tenant : tenants(change, folder, tableId)) {
      if (isApart(files.realPath(tenant.location()), files.realPath(folder))) {
        throw occupied(folder, tenant);
      }
    }
    children.forEach(child -> change.retire(child, home));
  }

  void requireNoLinkAbove(Change change, Path path, Path top) {
    for (Path above = FileTree.parentOf(path);
        above.startsWith(top) && above.getParent() != null;
        above = above.getParent()) {
      if (change.isLink(above)) {
        throw Condition.INVALID_OPERATION.error(
            "Tarn removes nothing through the link "
                + Quoting.name(above.toString())
                + ". Replace the link with a folder, or name its target as the location.");
      }
    }
  }

  /**
   * A table over a folder, or over one of its partitions, shares the rows there. Any other has
   * files of its own.
   */
  private static boolean isApart(Path location, Path folder) {
    return !location.equals(folder)
        && !folder.relativize(location).getName(0).toString().contains("=");
  }

  private List<Tenant> tenants(Change change, Path folder, long exceptTableId) {
    List<Tenant> tenants =
        new ArrayList<>(change.catalog().tables().tenantsOf(folder, exceptTableId));
    Path real = files.realPath(folder);
    if (!real.equals(folder) && !files.isLink(folder)) {
      tenants.addAll(change.catalog().tables().tenantsOf(real, exceptTableId));
    }
    return tenants;
  }

  /** A copy of a warehouse has its own copy of each folder inside it, but not of those outside. */
  private boolean isOurs(FolderRows.Folder folder) {
    return folder.location().startsWith(root)
        || WarehouseIdentity.fromJson(folder.warehouse()).isSameWarehouse(here);
  }

  private static TarnException occupied(Path folder, Tenant tenant) {
    return Condition.INVALID_OPERATION.error(
        "The table "
            + tenant.table().quoted()
            + " keeps files in "
            + Quoting.name(PathPolicy.uri(folder))
            + ", which this statement would take away. Drop that table or change its location first.");
  }

  private static TarnException holdsCatalog(Path folder) {
    return Condition.INVALID_OPERATION.error(
        "The folder "
            + Quoting.name(PathPolicy.uri(folder))
            + " holds a warehouse's catalog, so it cannot be emptied. Use another folder.");
  }
}
