package dev.tarn.parser.statement;

import dev.tarn.parser.ast.Query;

/** DESCRIBE QUERY. */
public record DescribeQuery(Query query) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
