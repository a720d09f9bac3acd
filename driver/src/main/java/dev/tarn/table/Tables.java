package dev.tarn.table;

import dev.tarn.api.Condition;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.commit.PartitionChange;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.storage.partition.PartitionFolders;
import dev.tarn.storage.partition.PartitionGuard;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Opens tables and paths for one run of a statement, in which all reads of one table see the same
 * files.
 */
public final class Tables {
  private final Warehouse warehouse;
  private final Settings settings;
  private final Execution execution;
  private final TableListings listings;
  private final PathReader paths;

  public Tables(Warehouse warehouse, Settings settings, Execution execution) {
    this.warehouse = warehouse;
    this.settings = settings;
    this.execution = execution;
    FileListing files = new FileListing(warehouse.paths(), execution);
    listings = new TableListings(warehouse.listings(execution), files);
    paths = new PathReader(warehouse, files, settings, execution);
  }

  /** Returns tables that list files anew, where these keep what they have seen. */
  public Tables refreshed() {
    return new Tables(warehouse, settings, execution);
  }

  public Table of(TableDefinition table) {
    return new FolderTable(
        table,
        listings,
        TableFormats.context(table.requireStorage(), table.properties(), settings, execution));
  }

  public PathReader paths() {
    return paths;
  }

  public FileListing listing() {
    return listings.files();
  }

  /** Returns the partitions that a table's folders spell, registered or not. */
  public List<PartitionDefinition> partitionFolders(TableDefinition table) {
    return listings.list(
        table,
        catalog ->
            new TableListings.Pending<>(
                List.of(table.location()),
                () -> new PartitionFolders(table, listing(), settings).stream().toList()));
  }

  /** Tells the creator of a table why it is empty although its folder is not. */
  public void warnOfUnregisteredPartitions(TableDefinition table) {
    if (table.isPartitioned()
        && PartitionGuard.usesCatalog(table, settings)
        && new PartitionFolders(table, listing(), settings).stream().findAny().isPresent()) {
      execution.warn(
          Condition.PARTITIONS_NOT_FOUND,
          "The location of "
              + table.name().quoted()
              + " has partition folders, which are not read until they are registered. Run MSCK"
              + " REPAIR TABLE "
              + table.name().quoted()
              + ".");
    }
  }

  /**
   * Returns the counter of a table that this statement has read. An overwrite fails if it has
   * moved, and so loses nobody's rows.
   */
  public @Nullable Long versionRead(TableDefinition table) {
    return listings.versionRead(table);
  }

  public Transaction begin() {
    return new Transaction(warehouse.publisher());
  }

  /** Makes a commit that has no new files, and returns whether it had anything to do. */
  public boolean commit(TableCommit commit) {
    try (Transaction transaction = begin()) {
      transaction.add(commit);
      return !transaction.commit(execution).isEmpty();
    }
  }

  public void change(TableDefinition table, PartitionChange change) {
    commit(TableCommit.of(table, settings).with(change));
  }
}
