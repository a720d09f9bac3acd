package dev.tarn.parser.statement;

import dev.tarn.parser.ast.Expr;
import java.util.List;

/**
 * EXECUTE IMMEDIATE.
 *
 * @param arguments the values after USING, which may have names
 * @param targets the variables after INTO, or none
 */
public record ExecuteImmediate(Expr text, List<Expr> arguments, List<List<String>> targets)
    implements Statement {
  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
