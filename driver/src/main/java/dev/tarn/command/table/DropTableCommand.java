package dev.tarn.command.table;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.command.state.RowCache;
import dev.tarn.command.state.TemporaryViews;
import dev.tarn.parser.statement.DropTable;
import dev.tarn.planner.Plan;
import dev.tarn.storage.folder.TableOperations;

/** Drops a table or a view. DROP TABLE takes either, and DROP VIEW only a view. */
public record DropTableCommand(
    DropTable statement,
    Names names,
    TableOperations operations,
    TemporaryViews views,
    RowCache cache)
    implements Change {
  @Override
  public boolean writes() {
    return !names.isOwnView(statement.name());
  }

  @Override
  public void apply() {
    try {
      drop();
    } catch (TarnException e) {
      // Asking first would leave room for another connection to drop it in between.
      if (!statement.ifExists() || e.condition() != Condition.TABLE_OR_VIEW_NOT_FOUND) {
        throw e;
      }
    }
  }

  private void drop() {
    Plan.Reference dropped = names.reference(statement.name());
    if (dropped.temporary()) {
      views.remove(dropped);
    } else {
      TableDefinition table = names.requireInCatalog(statement.name());
      if (statement.view() && !table.isView()) {
        throw Condition.WRONG_COMMAND_FOR_OBJECT_TYPE.error(
            table.name().quoted() + " is a table, and DROP VIEW drops only views. Use DROP TABLE.");
      }
      operations.drop(table);
    }
    cache.remove(dropped);
  }
}
