package dev.tarn.command.database;

import dev.tarn.command.Change;
import dev.tarn.command.CommandContext;
import dev.tarn.parser.statement.AlterDatabase;

/** Changes a database's properties, or the folder of the tables that are made from now on. */
public record AlterDatabaseCommand(AlterDatabase statement) implements Change {
  @Override
  public void apply(CommandContext context) {
    String location = statement.location();
    context
        .warehouse()
        .alterDatabase(
            context.names().databaseName(statement.name()),
            database ->
                DatabaseProperties.change(
                    location == null
                        ? database
                        : database.withLocation(DatabaseProperties.location(location, context)),
                    statement.set(),
                    statement.unset()));
  }
}
