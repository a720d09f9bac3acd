package dev.tarn.parser.statement;

import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import org.jspecify.annotations.Nullable;

/** OPTIMIZE, for the partitions that the condition chooses, or for all. */
public record Optimize(Query.TableName target, @Nullable Expr condition) implements Statement {
  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
