package dev.tarn.parser.statement;

import java.util.List;

/** ALTER VIEW WITH SCHEMA. */
public record AlterViewSchemaMode(List<String> name, String schemaMode) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
