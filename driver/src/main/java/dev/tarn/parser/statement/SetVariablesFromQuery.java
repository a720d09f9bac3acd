package dev.tarn.parser.statement;

import dev.tarn.parser.ast.Query;
import java.util.List;

/** SET VARIABLE with one query for all the variables. */
public record SetVariablesFromQuery(List<List<String>> names, Query query) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
