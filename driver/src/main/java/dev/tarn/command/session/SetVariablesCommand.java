package dev.tarn.command.session;

import dev.tarn.command.LocalChange;
import dev.tarn.command.state.Variables;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.statement.SetVariables;

/** Assigns to variables from left to right, so that each expression sees the ones before it. */
public record SetVariablesCommand(
    SetVariables statement, VariableValues values, Variables variables) implements LocalChange {
  @Override
  public void apply() {
    values.assignAll(
        statement.assignments().stream().map(SetVariables.Assignment::name).toList(),
        () -> {
          for (SetVariables.Assignment assignment : statement.assignments()) {
            Expr value =
                assignment.value() != null
                    ? assignment.value()
                    : variables.require(assignment.name()).defaultValue();
            values.assign(assignment.name(), values.evaluate(value));
          }
        });
  }
}
