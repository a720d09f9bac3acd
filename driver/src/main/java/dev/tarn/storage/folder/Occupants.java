package dev.tarn.storage.folder;

import com.google.common.base.Suppliers;
import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TableType;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.catalog.metastore.TenantRows.Tenant;
import dev.tarn.storage.journal.Change;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Refuses a change that would take files from anyone else: another table, a catalog, or the user's
 * own folders. It compares real locations, so that no link gets around it.
 */
final class Occupants {
  private final Change change;
  private final FileTree files;
  private final Supplier<List<Tenant>> linked;
  private final Supplier<Map<Location, Tenant>> managed;

  Occupants(Change change) {
    this.change = change;
    files = change.files();
    linked = Suppliers.memoize(this::findLinked);
    managed = Suppliers.memoize(this::findManaged);
  }

  /**
   * Refuses to make a managed table's folder where there are files, or where another managed table
   * has its own.
   */
  void requireVacant(Location folder, TableDefinition table) {
    String location = "The location " + Quoting.name(folder.uri()) + " of " + table.name().quoted();
    if (change.root().child(Metastore.FOLDER).contains(folder)) {
      throw Condition.LOCATION_ALREADY_EXISTS.error(
          "The folder of "
              + table.name().quoted()
              + " would be the one that holds the catalog. Choose another name.");
    }
    for (Tenant tenant : registeredIn(folder, table.id())) {
      if (!tenant.table().equals(table.name())
          && change.read(catalog -> catalog.tables().require(tenant.table())).kind()
              == TableType.MANAGED) {
        throw Condition.LOCATION_ALREADY_EXISTS.error(
            location + " is in use by " + tenant.table().quoted() + ". Choose another name.");
      }
    }
    if (change.isLink(folder)
        || !change.isEmpty(folder)
        || (change.exists(folder) && !files.isFolder(folder))) {
      throw Condition.LOCATION_ALREADY_EXISTS.error(
          location
              + " already holds files. Choose another name, move the files away, or make an"
              + " external table over them.");
    }
  }

  /** Plans to remove the folder that was made for a table, with everything in it. */
  void retireFolderOf(TableDefinition table, Location owned, Set<Long> leaving) {
    requireNoTenants(owned, table, leaving);
    change.retire(owned, owned.parent());
  }

  /**
   * Refuses to remove or move a folder in which a table, other than those that go with it, keeps
   * files.
   */
  void requireNoTenants(Location folder, TableDefinition table, Set<Long> leaving) {
    if (folder.contains(change.root())) {
      throw holdsCatalog(folder);
    }
    for (Tenant tenant : tenants(folder, table.id())) {
      if (!leaving.contains(tenant.tableId()) || isApart(tenant, folder)) {
        throw occupied(folder, tenant);
      }
    }
  }

  /** Refuses to remove entries of a folder among which another table has files of its own. */
  void requireSpared(Location folder, List<Location> doomed, long tableId) {
    Location real = files.real(folder);
    if (real.contains(change.root())) {
      throw holdsCatalog(folder);
    }
    for (Tenant tenant : tenants(real, tableId)) {
      if (isApart(tenant, real)
          && doomed.stream()
              .anyMatch(
                  entry -> real.resolve(folder.relativize(entry)).overlaps(tenant.location()))) {
        throw occupied(folder, tenant);
      }
    }
  }

  /** Refuses to take files from a managed table's folder other than through a table. */
  void requireUnmanaged(Location folder) {
    for (Location above : files.real(folder).upwards()) {
      Tenant owner = managed.get().get(above);
      if (owner != null) {
        throw Condition.INVALID_OPERATION.error(
            "The folder "
                + Quoting.name(folder.uri())
                + " holds files of the managed table "
                + owner.table().quoted()
                + ", which this statement would take away. Use another folder, or change the table"
                + " by its name.");
      }
    }
  }

  void requireNoLinkAbove(Location place, Location top) {
    for (Location above = place.parent();
        top.contains(above) && !above.isTop();
        above = above.parent()) {
      if (change.isLink(above)) {
        throw Condition.INVALID_OPERATION.error(
            "Tarn removes nothing through the link "
                + above.quoted()
                + ". Replace the link with a folder, or name its target as the location.");
      }
    }
  }

  static TarnException holdsCatalog(Location folder) {
    return Condition.INVALID_OPERATION.error(
        "The folder "
            + Quoting.name(folder.uri())
            + " holds a warehouse's catalog, so it cannot be emptied. Use another folder.");
  }

  /**
   * A table over a folder, or over one of its partitions, shares the rows there. Any other has
   * files of its own.
   */
  private boolean isApart(Tenant tenant, Location folder) {
    Location top = folder.contains(tenant.location()) ? folder : files.real(folder);
    return !tenant.location().equals(top)
        && !top.relativize(tenant.location()).split("/", 2)[0].contains("=");
  }

  private List<Tenant> tenants(Location folder, long exceptTableId) {
    List<Tenant> tenants = registeredIn(folder, exceptTableId);
    Location real = ownRealLocation(folder);
    linked.get().stream()
        .filter(tenant -> tenant.tableId() != exceptTableId && real.contains(tenant.location()))
        .forEach(tenants::add);
    return tenants;
  }

  private List<Tenant> registeredIn(Location folder, long exceptTableId) {
    List<Tenant> tenants = new ArrayList<>();
    for (Location name : new LinkedHashSet<>(List.of(folder, ownRealLocation(folder)))) {
      tenants.addAll(change.read(catalog -> catalog.tenants().in(name, exceptTableId)));
    }
    return tenants;
  }

  /** Removing a link takes nothing from its target. */
  private Location ownRealLocation(Location folder) {
    return files.isLink(folder) ? folder : files.real(folder);
  }

  /**
   * Returns the tables and partitions whose locations are not their real ones, at the real ones.
   */
  private List<Tenant> findLinked() {
    List<Tenant> found = new ArrayList<>();
    for (Tenant tenant :
        change.read(
            catalog ->
                Stream.concat(
                        catalog.tenants().named().stream(),
                        catalog.tenants().managedOutside().stream())
                    .toList())) {
      Location real = files.real(tenant.location());
      if (!real.equals(tenant.location())) {
        found.add(new Tenant(tenant.tableId(), tenant.table(), real));
      }
    }
    return found;
  }

  private Map<Location, Tenant> findManaged() {
    Map<Location, Tenant> byFolder = new HashMap<>();
    change
        .read(catalog -> catalog.tenants().managed())
        .forEach(tenant -> byFolder.put(files.real(tenant.location()), tenant));
    return byFolder;
  }

  private static TarnException occupied(Location folder, Tenant tenant) {
    return Condition.INVALID_OPERATION.error(
        "The table "
            + tenant.table().quoted()
            + " keeps files in "
            + Quoting.name(folder.uri())
            + ", which this statement would take away. Drop that table or change its location"
            + " first.");
  }
}
