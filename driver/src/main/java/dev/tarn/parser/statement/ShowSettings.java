package dev.tarn.parser.statement;

import org.jspecify.annotations.Nullable;

/** SET with a key alone, or with nothing. */
public record ShowSettings(@Nullable String key) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
