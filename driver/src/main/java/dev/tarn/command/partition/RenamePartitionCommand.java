package dev.tarn.command.partition;

import dev.tarn.command.Change;
import dev.tarn.parser.statement.RenamePartition;

/** ALTER TABLE PARTITION RENAME TO PARTITION. */
public record RenamePartitionCommand(RenamePartition statement, PartitionedTables tables)
    implements Change {
  @Override
  public void apply() {
    PartitionedTable table = tables.find(statement.name(), "ALTER TABLE RENAME PARTITION");
    table
        .partitions()
        .rename(
            table.definition(), table.one(statement.from()), table.spec(statement.to()).fullKey());
  }
}
