package dev.tarn.command.database;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.TableName;
import dev.tarn.command.LocalChange;
import dev.tarn.command.Names;
import dev.tarn.command.state.ConnectionState;
import dev.tarn.command.state.TemporaryViews;
import dev.tarn.parser.statement.UseDatabase;
import dev.tarn.storage.Warehouse;
import java.util.List;

/** Sets the current database. Choosing the one catalog changes nothing. */
public record UseDatabaseCommand(
    UseDatabase statement, Names names, Warehouse warehouse, ConnectionState state)
    implements LocalChange {
  @Override
  public void apply() {
    List<String> name = statement.name();
    if (name.size() == 1 && name.get(0).equalsIgnoreCase(TableName.CATALOG)) {
      return;
    } else if (statement.catalog()) {
      throw Condition.CATALOG_NOT_FOUND.error(
          "There is no catalog "
              + Quoting.name(name)
              + ". The only one is "
              + Quoting.name(TableName.CATALOG)
              + ".");
    }
    String database = names.databaseName(name);
    if (database.equals(TemporaryViews.GLOBAL_DATABASE)) {
      throw Condition.INVALID_OPERATION.error(
          Quoting.name(database)
              + " cannot be the current database. Write it before the name of each global temporary"
              + " view.");
    }
    state.use(warehouse.requireDatabase(database).name());
  }
}
