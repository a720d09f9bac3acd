package dev.tarn.parser.statement;

import java.util.List;

/** DROP TABLE, or DROP VIEW. */
public record DropTable(List<String> name, boolean ifExists, boolean view) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
