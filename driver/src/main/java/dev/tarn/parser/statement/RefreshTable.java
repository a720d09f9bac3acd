package dev.tarn.parser.statement;

import java.util.List;

/** REFRESH TABLE. */
public record RefreshTable(List<String> name) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
