package dev.tarn.command.database;

import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.parser.statement.AlterDatabase;
import dev.tarn.storage.PathPolicy;
import dev.tarn.storage.Warehouse;

/** Changes a database's properties, or the folder of the tables that are made from now on. */
public record AlterDatabaseCommand(
    AlterDatabase statement, Names names, Warehouse warehouse, PathPolicy paths) implements Change {
  @Override
  public void apply() {
    String location = statement.location();
    warehouse.alterDatabase(
        names.databaseName(statement.name()),
        database ->
            DatabaseProperties.change(
                location == null
                    ? database
                    : database.withLocation(
                        DatabaseProperties.location(location, paths, warehouse)),
                statement.set(),
                statement.unset()));
  }
}
