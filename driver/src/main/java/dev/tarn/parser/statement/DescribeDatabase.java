package dev.tarn.parser.statement;

import java.util.List;

/** DESCRIBE DATABASE. */
public record DescribeDatabase(List<String> name, boolean extended) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
