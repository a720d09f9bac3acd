package dev.tarn.parser.statement;

import org.jspecify.annotations.Nullable;

/** RESET of one key, or of all. */
public record ResetSettings(@Nullable String key) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
