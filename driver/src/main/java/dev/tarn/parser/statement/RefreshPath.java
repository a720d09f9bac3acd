package dev.tarn.parser.statement;

/** REFRESH with a path. */
public record RefreshPath(String path) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
