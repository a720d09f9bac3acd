package dev.tarn.parser.statement;

import java.util.List;

/** ALTER VIEW AS. */
public record AlterViewQuery(List<String> name, String text) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
