package dev.tarn.parser.statement;

import java.util.List;

/** SHOW COLUMNS. The database is empty unless it has a clause of its own. */
public record ShowColumns(List<String> name, List<String> database) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
