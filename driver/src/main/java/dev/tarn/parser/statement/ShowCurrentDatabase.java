package dev.tarn.parser.statement;

/** SHOW CURRENT DATABASE. */
public record ShowCurrentDatabase() implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
