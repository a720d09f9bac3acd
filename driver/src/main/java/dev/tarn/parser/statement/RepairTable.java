package dev.tarn.parser.statement;

import java.util.List;

/** MSCK REPAIR TABLE, or ALTER TABLE RECOVER PARTITIONS. */
public record RepairTable(List<String> name, boolean add, boolean drop) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
