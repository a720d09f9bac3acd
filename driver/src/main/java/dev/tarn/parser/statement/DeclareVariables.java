package dev.tarn.parser.statement;

import dev.tarn.api.DataType;
import dev.tarn.parser.ast.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** DECLARE VARIABLE, which has a type, a default or both. */
public record DeclareVariables(
    List<List<String>> names, boolean replace, @Nullable DataType type, @Nullable Expr defaultValue)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
