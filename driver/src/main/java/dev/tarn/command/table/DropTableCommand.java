package dev.tarn.command.table;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.CommandContext;
import dev.tarn.command.Names;
import dev.tarn.parser.statement.DropTable;
import dev.tarn.planner.Plan;

/** Drops a table or a view. DROP TABLE takes either, and DROP VIEW only a view. */
public record DropTableCommand(DropTable statement) implements Change {
  @Override
  public boolean writes(CommandContext context) {
    return !context.names().isOwnView(statement.name());
  }

  @Override
  public void apply(CommandContext context) {
    try {
      drop(context);
    } catch (TarnException e) {
      // Asking first would leave room for another connection to drop it in between.
      if (!statement.ifExists() || e.condition() != Condition.TABLE_OR_VIEW_NOT_FOUND) {
        throw e;
      }
    }
  }

  private void drop(CommandContext context) {
    Names names = context.names();
    Plan.Reference dropped = names.reference(statement.name());
    if (dropped.temporary()) {
      context.state().views().remove(dropped);
    } else {
      TableDefinition table = names.stored(statement.name());
      if (statement.view() && !table.isView()) {
        throw Condition.WRONG_COMMAND_FOR_OBJECT_TYPE.error(
            table.name().quoted() + " is a table, and DROP VIEW drops only views. Use DROP TABLE.");
      }
      context.warehouse().dropTable(table);
    }
    context.state().cache().remove(dropped);
  }
}
