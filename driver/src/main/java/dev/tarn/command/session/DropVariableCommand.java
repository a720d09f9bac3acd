package dev.tarn.command.session;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.command.LocalChange;
import dev.tarn.command.state.Variables;
import dev.tarn.parser.statement.DropVariable;

/** Removes a variable. */
public record DropVariableCommand(DropVariable statement, Variables variables)
    implements LocalChange {
  @Override
  public void apply() {
    if (!variables.remove(statement.name()) && !statement.ifExists()) {
      throw Condition.VARIABLE_NOT_FOUND.error(
          "There is no variable "
              + Quoting.name(statement.name())
              + ". Add IF EXISTS to allow for that.");
    }
  }
}
