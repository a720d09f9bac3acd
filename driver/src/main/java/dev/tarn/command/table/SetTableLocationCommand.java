package dev.tarn.command.table;

import dev.tarn.catalog.TableName;
import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.parser.statement.SetTableLocation;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.folder.TableOperations;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.store.Entry;
import dev.tarn.store.Location;

/**
 * Points a table at another folder. No file moves, and registered partitions stay where they are.
 */
public record SetTableLocationCommand(
    SetTableLocation statement,
    Names names,
    Warehouse warehouse,
    TableOperations operations,
    FileListing listing)
    implements Change {
  @Override
  public void apply() {
    TableName name = names.table(statement.name(), "ALTER TABLE SET LOCATION").name();
    Location location =
        warehouse
            .paths()
            .resolve(statement.location(), warehouse.requireDatabase(name.database()).location());
    if (listing.matches(location).stream().allMatch(Entry::isFolder)) {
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
