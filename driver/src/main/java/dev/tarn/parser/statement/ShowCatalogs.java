package dev.tarn.parser.statement;

import org.jspecify.annotations.Nullable;

/** SHOW CATALOGS. */
public record ShowCatalogs(@Nullable String pattern) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
