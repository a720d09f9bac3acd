package dev.tarn.parser.statement;

import java.util.List;

/** DROP TEMPORARY VARIABLE. */
public record DropVariable(List<String> name, boolean ifExists) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
