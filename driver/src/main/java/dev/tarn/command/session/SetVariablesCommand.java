package dev.tarn.command.session;

import dev.tarn.command.CommandContext;
import dev.tarn.command.LocalChange;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.statement.SetVariables;

/** Assigns to variables from left to right, so that each expression sees the ones before it. */
public record SetVariablesCommand(SetVariables statement) implements LocalChange {
  @Override
  public void apply(CommandContext context) {
    VariableValues.assignAll(
        statement.assignments().stream().map(SetVariables.Assignment::name).toList(),
        context,
        () -> {
          for (SetVariables.Assignment assignment : statement.assignments()) {
            Expr value =
                assignment.value() != null
                    ? assignment.value()
                    : context.state().variables().require(assignment.name()).defaultValue();
            VariableValues.assign(
                assignment.name(), VariableValues.evaluate(value, context), context);
          }
        });
  }
}
