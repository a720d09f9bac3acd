package dev.tarn.parser.statement;

import java.util.List;

/** UNCACHE TABLE. */
public record UncacheTable(List<String> name, boolean ifExists) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
