package dev.tarn.parser.statement;

/** CLEAR CACHE. */
public record ClearCache() implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
