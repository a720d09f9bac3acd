package dev.tarn.storage.folder;

import dev.tarn.api.TableType;
import dev.tarn.catalog.ColumnIds;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.StorageDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.catalog.metastore.CatalogRows;
import dev.tarn.catalog.metastore.FolderRows;
import dev.tarn.spi.Execution;
import dev.tarn.storage.commit.CreateMode;
import dev.tarn.storage.journal.Change;
import dev.tarn.storage.journal.Coordinator;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.store.Location;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Alters, renames and drops tables and views, and creates views. */
public final class TableOperations {
  private final Coordinator coordinator;
  private final PathPolicy policy;
  private final Execution execution;

  public TableOperations(Coordinator coordinator, PathPolicy policy, Execution execution) {
    this.coordinator = coordinator;
    this.policy = policy;
    this.execution = execution;
  }

  public static Location defaultLocation(CatalogRows catalog, TableName name) {
    return freeFolder(catalog, catalog.databases().require(name.database()).location(), name);
  }

  /** Returns whether the view was made. */
  public boolean createView(TableDefinition view, CreateMode mode) {
    return coordinator.run(
        execution,
        change -> {
          TableCreation creation = new TableCreation(change, view, mode);
          return catalog -> !creation.isNeedless() && creation.store(catalog).isStored();
        });
  }

  /**
   * Changes a definition, giving ids to new columns and fields. No file moves, so this is one
   * compare-and-swap, at a moment when no write to the table is under way.
   *
   * @param alteration is applied again if another connection changed the table first
   */
  public TableDefinition alter(TableName name, UnaryOperator<TableDefinition> alteration) {
    while (true) {
      TableDefinition before =
          coordinator.metastore().read(catalog -> catalog.tables().require(name));
      TableDefinition after =
          ColumnIds.forChange(before, alteration.apply(before)).toBuilder()
              .id(before.id())
              .name(name)
              .build();
      Optional<TableDefinition> stored =
          coordinator.commitBetweenOperations(
              execution,
              before.isView() ? List.of() : List.of(before.location(), after.location()),
              catalog ->
                  catalog
                      .tables()
                      .find(name)
                      .filter(
                          now -> now.toBuilder().version(before.version()).build().equals(before))
                      .map(unchanged -> catalog.tables().update(after)));
      if (stored.isPresent()) {
        return stored.get();
      }
    }
  }

  /**
   * Stores new statistics for those of the partitions that are still registered at the same place.
   */
  public void storeStatistics(TableDefinition table, List<PartitionDefinition> partitions) {
    coordinator.commitBetweenOperations(
        execution,
        List.of(table.location()),
        catalog -> {
          TableDefinition now = catalog.tables().current(table);
          for (PartitionDefinition partition : partitions) {
            if (catalog.partitions().startingWith(now, partition.key()).stream()
                .anyMatch(
                    stored -> stored.withStatistics(partition.statistics()).equals(partition))) {
              catalog.partitions().put(now, partition);
            }
          }
          return catalog.tables().update(now);
        });
  }

  public void rename(TableDefinition planned, TableName to) {
    coordinator.run(
        execution,
        change -> {
          TableDefinition table = change.read(catalog -> requireSame(catalog, planned));
          change.read(catalog -> requireFree(catalog, to));
          Location from = table.isView() ? null : new Ownership(change).claim(table).owned();
          if (from != null
              && isMovable(table)
              && from.isLocal()
              && change.read(catalog -> defaultLocation(catalog, to)).isLocal()) {
            return planMove(change, table, from, to);
          }
          return catalog ->
              catalog
                  .tables()
                  .update(
                      requireSame(catalog, table).toBuilder()
                          .name(requireFree(catalog, to))
                          .build());
        });
  }

  public void drop(TableDefinition planned) {
    coordinator.run(
        execution,
        change -> {
          TableDefinition table = change.read(catalog -> requireSame(catalog, planned));
          planRemoval(change, new Occupants(change), table, Set.of());
          return catalog -> {
            Ownership.forget(catalog, requireSame(catalog, table));
            return table;
          };
        });
  }

  /** Plans to remove the folder that was made for a table, if one was. */
  void planRemoval(Change change, Occupants occupants, TableDefinition table, Set<Long> leaving) {
    Location owned = table.isView() ? null : new Ownership(change).claim(table).owned();
    if (owned != null) {
      policy.recheck(owned.parent());
      occupants.retireFolderOf(table, owned, leaving);
    }
  }

  private Function<CatalogRows, TableDefinition> planMove(
      Change change, TableDefinition table, Location from, TableName to) {
    Location folder =
        to.database().equals(table.name().database())
            ? change.read(catalog -> freeFolder(catalog, from.parent(), to))
            : change.read(catalog -> defaultLocation(catalog, to));
    TableDefinition renamed =
        table.toBuilder()
            .name(to)
            .storage(table.requireStorage().withLocation(rebase(table.location(), from, folder)))
            .build();
    change.claim(folder);
    Stream.of(from.parent(), folder.parent()).forEach(policy::recheck);
    if (!table.isLake()) {
      new FileListing(policy, execution).logs().requireWritable(from);
    }
    Occupants occupants = new Occupants(change);
    occupants.requireVacant(folder, renamed);
    occupants.requireNoTenants(from, table, Set.of());
    change.relocate(from, folder, from.parent());
    return catalog -> {
      requireFree(catalog, to);
      for (PartitionDefinition partition : catalog.partitions().keptIn(table, from)) {
        catalog
            .partitions()
            .put(table, partition.withLocation(rebase(partition.location(), from, folder)));
      }
      new Ownership(change).record(catalog, FolderRows.owner(table), folder);
      return catalog.tables().update(renamed);
    };
  }

  /**
   * Iceberg's metadata holds whole paths, so other engines would not find the files after a move.
   */
  private static boolean isMovable(TableDefinition table) {
    return !table.requireStorage().provider().equalsIgnoreCase(StorageDefinition.ICEBERG);
  }

  /**
   * A managed table that a rename cannot move may still hold its old name's folder, and a lake
   * table holds its own until it has been replaced.
   */
  private static Location freeFolder(CatalogRows catalog, Location parent, TableName name) {
    for (int number = 1; ; number++) {
      Location folder =
          PathPolicy.child(parent, number == 1 ? name.table() : name.table() + "-" + number);
      if (catalog.tables().namesAt(folder).stream()
          .map(catalog.tables()::require)
          .noneMatch(
              holder ->
                  holder.kind() == TableType.MANAGED
                      && (holder.isLake()
                          || (!holder.name().equals(name) && hasStayed(catalog, holder))))) {
        return folder;
      }
    }
  }

  private static boolean hasStayed(CatalogRows catalog, TableDefinition table) {
    return !table.location().isLocal()
        || !catalog.databases().require(table.name().database()).location().isLocal();
  }

  private static TableDefinition requireSame(CatalogRows catalog, TableDefinition planned) {
    TableDefinition table = catalog.tables().require(planned.name());
    // A table that has been replaced meanwhile is not the one that the statement checked.
    return table.id() == planned.id() ? table : catalog.tables().current(planned);
  }

  private static TableName requireFree(CatalogRows catalog, TableName name) {
    catalog.databases().require(name.database());
    if (catalog.tables().find(name).isPresent()) {
      throw TableCreation.alreadyExists(name);
    }
    return name;
  }

  private static Location rebase(Location location, Location from, Location to) {
    return from.contains(location) ? to.resolve(from.relativize(location)) : location;
  }
}
