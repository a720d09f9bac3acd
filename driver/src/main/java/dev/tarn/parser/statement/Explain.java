package dev.tarn.parser.statement;

/** EXPLAIN. */
public record Explain(Statement statement) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
