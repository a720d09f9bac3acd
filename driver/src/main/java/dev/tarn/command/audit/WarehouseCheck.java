package dev.tarn.command.audit;

import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Names;
import dev.tarn.command.Queries;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.storage.partition.PartitionFilter;
import dev.tarn.store.Location;
import dev.tarn.table.Tables;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Compares the catalog with the folders. It opens no data file. */
public final class WarehouseCheck {
  private final Tables files;
  private final Queries queries;
  private final Warehouse warehouse;
  private final FileListing listing;
  private final Consumer<String> problems;

  /** Every place that the catalog names, and the folders above those in the warehouse. */
  private final Set<Location> used = new HashSet<>();

  public WarehouseCheck(
      Warehouse warehouse, Tables files, Queries queries, Consumer<String> problems) {
    this.files = files;
    this.queries = queries;
    this.warehouse = warehouse;
    this.listing = files.listing();
    this.problems = problems;
  }

  public void run() {
    List<DatabaseDefinition> databases = warehouse.databases();
    for (DatabaseDefinition database : databases) {
      use(database.location());
      warehouse.tables(database.name()).forEach(this::check);
    }
    databases.stream()
        .map(DatabaseDefinition::location)
        .distinct()
        .filter(warehouse.root()::contains)
        .forEach(this::checkUnusedFolders);
    warehouse
        .abandonedStaging(used)
        .forEach(
            folder ->
                problems.accept(
                    "Leftover: "
                        + quote(folder)
                        + " is the staging folder of no running statement. It can be deleted."));
  }

  private void check(TableDefinition table) {
    try {
      if (table.isView()) {
        queries.resolver().plan(Names.query(Names.reference(table.name())));
      } else {
        checkFolders(table);
      }
    } catch (TarnException e) {
      problems.accept("Unreadable: " + table.name().quoted() + ". " + e.detail());
    }
  }

  private void checkFolders(TableDefinition table) {
    String name = table.name().quoted();
    use(table.location());
    if (table.isLake()) {
      checkLoggedFiles(table);
      return;
    }
    listing.logs().requireReadable(listing.fixedPart(table.location()));
    if (isMissing(table.location())) {
      problems.accept(
          "Missing location: "
              + name
              + " has its files in "
              + quote(table.location())
              + ", which does not exist.");
    }
    if (!table.isPartitioned() || !table.tracksPartitions()) {
      return;
    }
    Set<Location> registered = new HashSet<>();
    for (PartitionDefinition partition : warehouse.partitions(table, List.of())) {
      registered.add(partition.location());
      use(partition.location());
      if (isMissing(partition.location())) {
        problems.accept(
            "Missing location: a partition of "
                + name
                + " has its files in "
                + quote(partition.location())
                + ", which does not exist. MSCK REPAIR TABLE "
                + name
                + " DROP PARTITIONS forgets it.");
      }
    }
    files.partitionFolders(table).stream()
        .map(PartitionDefinition::location)
        .filter(folder -> !registered.contains(folder))
        .forEach(
            folder ->
                problems.accept(
                    "Unregistered partition: queries do not read "
                        + quote(folder)
                        + ". MSCK REPAIR TABLE "
                        + name
                        + " registers it."));
  }

  private void checkLoggedFiles(TableDefinition table) {
    files
        .of(files.lakes().current(table))
        .snapshot()
        .files(PartitionFilter.ALL)
        .map(file -> file.file().location())
        .filter(this::isMissing)
        .forEach(
            file ->
                problems.accept(
                    "Missing file: the log of "
                        + table.name().quoted()
                        + " names "
                        + quote(file)
                        + ", which does not exist."));
  }

  private void checkUnusedFolders(Location databaseFolder) {
    listing.visible(databaseFolder).stream()
        .filter(
            entry ->
                entry.isFolder()
                    && !used.contains(entry.location())
                    && listing.holdsData(entry.location(), file -> true))
        .forEach(
            entry ->
                problems.accept(
                    "Leftover: "
                        + quote(entry.location())
                        + " holds files that belong to no table."));
  }

  private boolean isMissing(Location location) {
    return listing.matches(location).isEmpty();
  }

  private void use(Location location) {
    Location folder = listing.fixedPart(location);
    used.add(folder);
    folder.upwards().stream().filter(warehouse.root()::contains).forEach(used::add);
  }

  private static String quote(Location path) {
    return Quoting.name(path.uri());
  }
}
