package dev.tarn.command.partition;

import dev.tarn.command.Change;
import dev.tarn.parser.statement.DropPartitions;

/** ALTER TABLE DROP PARTITION. */
public record DropPartitionsCommand(DropPartitions statement, PartitionedTables tables)
    implements Change {
  @Override
  public void apply() {
    PartitionedTable table = tables.find(statement.name(), "ALTER TABLE DROP PARTITION");
    table
        .partitions()
        .drop(
            table.definition(),
            statement.partitions().stream().map(clause -> table.spec(clause).selector()).toList(),
            statement.ifExists());
  }
}
