package dev.tarn.parser.statement;

import java.util.List;

/** ALTER TABLE SET LOCATION. */
public record SetTableLocation(List<String> name, String location) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
