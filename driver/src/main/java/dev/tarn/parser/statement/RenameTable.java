package dev.tarn.parser.statement;

import java.util.List;

/** ALTER TABLE RENAME TO, or ALTER VIEW RENAME TO. */
public record RenameTable(List<String> name, List<String> newName, boolean view)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
