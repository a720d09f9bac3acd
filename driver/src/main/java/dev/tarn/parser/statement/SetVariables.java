package dev.tarn.parser.statement;

import dev.tarn.parser.ast.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SET VARIABLE with an expression for each variable. */
public record SetVariables(List<Assignment> assignments) implements Statement {
  /** A variable and its new value, which is null for DEFAULT. */
  public record Assignment(List<String> name, @Nullable Expr value) {}

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
