package dev.tarn.command.database;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.CommandContext;
import dev.tarn.command.Names;
import dev.tarn.command.state.TemporaryViews;
import dev.tarn.parser.statement.CreateDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Makes a database and its folder. */
public record CreateDatabaseCommand(CreateDatabase statement) implements Change {
  @Override
  public void apply(CommandContext context) {
    String name = context.names().databaseName(statement.name());
    Names.checkValid(name);
    if (name.equals(TemporaryViews.GLOBAL_DATABASE)) {
      throw Condition.RESERVED_DATABASE_NAME.error(
          Quoting.name(name) + " is kept for global temporary views. Choose another name.");
    }
    Path location =
        statement.location() == null
            ? context.warehouse().defaultLocation(name)
            : DatabaseProperties.location(statement.location(), context);
    DatabaseDefinition database =
        new DatabaseDefinition(name, location, "", System.getProperty("user.name", ""), Map.of());
    context
        .warehouse()
        .createDatabase(
            DatabaseProperties.change(database, statement.properties(), List.of()),
            statement.ifNotExists());
  }
}
