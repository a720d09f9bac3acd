package dev.tarn.parser.statement;

import java.util.List;

/** ANALYZE TABLES. The database is empty if none is named. */
public record AnalyzeTables(List<String> database, boolean countRows) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
