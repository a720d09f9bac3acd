package dev.tarn.parser.statement;

import dev.tarn.parser.ast.Query;

/** A query by itself. */
public record QueryStatement(Query query) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
