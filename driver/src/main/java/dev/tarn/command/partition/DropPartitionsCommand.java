package dev.tarn.command.partition;

import dev.tarn.command.Change;
import dev.tarn.parser.statement.DropPartitions;
import dev.tarn.storage.commit.PartitionChange;

/** ALTER TABLE DROP PARTITION. */
public record DropPartitionsCommand(DropPartitions statement, PartitionedTables tables)
    implements Change {
  @Override
  public void apply() {
    PartitionedTable table = tables.find(statement.name(), "ALTER TABLE DROP PARTITION");
    table.change(
        new PartitionChange.Drop(
            statement.partitions().stream().map(clause -> table.spec(clause).selector()).toList(),
            statement.ifExists()));
  }
}
