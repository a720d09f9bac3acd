package dev.tarn.parser.statement;

import java.util.List;

/** DESCRIBE HISTORY. */
public record DescribeHistory(List<String> name, long limit) implements Statement {
  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
