package dev.tarn.table;

import dev.tarn.api.Condition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.metastore.CatalogRows;
import dev.tarn.storage.journal.StableListings;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.store.Location;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lists the files of tables for one statement, whose reads of one table all see the same version.
 */
final class TableListings {
  private final StableListings stable;
  private final FileListing files;
  private final Map<Long, Long> versions = new ConcurrentHashMap<>();

  /** A listing that is still to be made, and the folders at or under which it looks. */
  record Pending<T>(List<Location> folders, Supplier<T> files) {}

  private record Versioned<T>(long version, T files) {}

  TableListings(StableListings stable, FileListing files) {
    this.stable = stable;
    this.files = files;
  }

  FileListing files() {
    return files;
  }

  /** Returns the table's counter as the statement has seen it, if it has read the table. */
  @Nullable Long versionRead(TableDefinition table) {
    return versions.get(table.id());
  }

  /**
   * Lists some of a table's files.
   *
   * @param prepare runs in a catalog transaction, and so reads no file
   */
  <T> T list(TableDefinition table, Function<CatalogRows, Pending<T>> prepare) {
    Versioned<T> result =
        stable.list(
            catalog -> {
              long version = catalog.tables().filesVersion(catalog.tables().current(table));
              Pending<T> pending = prepare.apply(catalog);
              return new StableListings.Listing<>(
                  pending.folders,
                  later -> later.tables().filesVersion(table) == version,
                  () -> new Versioned<>(version, pending.files.get()));
            });
    if (versions.computeIfAbsent(table.id(), id -> result.version) != result.version) {
      throw Condition.CONCURRENT_CHANGE.error(
          "The table "
              + table.name().quoted()
              + " was written between two of this statement's reads of it. Run the statement"
              + " again.");
    }
    return result.files;
  }
}
