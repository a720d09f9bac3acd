package dev.tarn.parser.statement;

import dev.tarn.api.TableChange;
import java.util.List;

/** A change to a table's columns, properties or comments. */
public record AlterTable(List<String> name, List<TableChange> changes) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
