package dev.tarn.parser.statement;

import java.util.List;

/** USE, or SET CATALOG if the name can only be a catalog. */
public record UseDatabase(List<String> name, boolean catalog) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
