package dev.tarn.parser.statement;

/** SET -v. */
public record DescribeSettings() implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
