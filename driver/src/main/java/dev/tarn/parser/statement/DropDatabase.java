package dev.tarn.parser.statement;

import java.util.List;

/** DROP DATABASE. */
public record DropDatabase(List<String> name, boolean ifExists, boolean cascade)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
