package dev.tarn.parser.statement;

import java.util.List;

/** SHOW CREATE TABLE. */
public record ShowCreateTable(List<String> name, boolean asSerde) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
