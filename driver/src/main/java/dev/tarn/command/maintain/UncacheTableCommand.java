package dev.tarn.command.maintain;

import dev.tarn.command.CommandContext;
import dev.tarn.command.LocalChange;
import dev.tarn.parser.statement.UncacheTable;

/** Stops holding the rows of a table or a view. */
public record UncacheTableCommand(UncacheTable statement) implements LocalChange {
  @Override
  public void apply(CommandContext context) {
    if (!statement.ifExists() || context.names().exists(statement.name())) {
      context.state().cache().remove(context.names().reference(statement.name()));
    }
  }
}
