package dev.tarn.command.table;

import dev.tarn.catalog.TableName;
import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.parser.statement.SetTableLocation;
import dev.tarn.storage.PathPolicy;
import dev.tarn.storage.Warehouse;
import java.nio.file.Path;

/**
 * Points a table at another folder. No file moves, and registered partitions stay where they are.
 */
public record SetTableLocationCommand(
    SetTableLocation statement, Names names, Warehouse warehouse, PathPolicy paths)
    implements Change {
  @Override
  public void apply() {
    TableName name = names.table(statement.name(), "ALTER TABLE SET LOCATION").name();
    Path location =
        paths.resolve(statement.location(), warehouse.requireDatabase(name.database()).location());
    warehouse.alterTable(
        name,
        table ->
            table.toBuilder()
                .storage(table.requireStorage().withLocation(location))
                .statistics(null)
                .build());
  }
}
