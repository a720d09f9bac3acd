package dev.tarn.command.table;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.parser.statement.SetTableLocation;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.folder.TableOperations;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.store.Entry;
import dev.tarn.store.Location;
import dev.tarn.table.Tables;

/**
 * Points a table at another folder. No file moves, and registered partitions stay where they are.
 */
public record SetTableLocationCommand(
    SetTableLocation statement,
    Names names,
    Warehouse warehouse,
    TableOperations operations,
    Tables tables)
    implements Change {
  @Override
  public void apply() {
    TableDefinition moved =
        names.isView(statement.name())
            ? names.table(statement.name(), "ALTER TABLE SET LOCATION")
            : names.requireInCatalog(statement.name());
    TableName name = moved.name();
    FileListing listing = tables.listing();
    Location location =
        warehouse
            .paths()
            .resolve(statement.location(), warehouse.requireDatabase(name.database()).location());
    if (moved.isLake()) {
      tables
          .lakes()
          .current(
              moved.toBuilder().storage(moved.requireStorage().withLocation(location)).build());
    } else if (listing.matches(location).stream().allMatch(Entry::isFolder)) {
      listing.logs().requireReadable(listing.fixedPart(location));
    }
    operations.alter(
        name,
        table ->
            table.toBuilder()
                .storage(table.requireStorage().withLocation(location))
                .statistics(null)
                .build());
  }
}
