package dev.tarn.parser.statement;

/** DESCRIBE FUNCTION. */
public record DescribeFunction(String name, boolean extended) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
