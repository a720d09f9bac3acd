package dev.tarn.command.table;

import dev.tarn.catalog.TableName;
import dev.tarn.command.Change;
import dev.tarn.command.CommandContext;
import dev.tarn.parser.statement.SetTableLocation;
import java.nio.file.Path;

/**
 * Points a table at another folder. No file moves, and registered partitions stay where they are.
 */
public record SetTableLocationCommand(SetTableLocation statement) implements Change {
  @Override
  public void apply(CommandContext context) {
    TableName name = context.names().table(statement.name(), "ALTER TABLE SET LOCATION").name();
    Path location =
        context
            .paths()
            .resolve(
                statement.location(),
                context.warehouse().requireDatabase(name.database()).location());
    context
        .warehouse()
        .alterTable(
            name,
            table ->
                table.toBuilder()
                    .storage(table.requireStorage().withLocation(location))
                    .statistics(null)
                    .build());
  }
}
