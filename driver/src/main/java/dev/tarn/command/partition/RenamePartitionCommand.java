package dev.tarn.command.partition;

import dev.tarn.command.Change;
import dev.tarn.parser.statement.RenamePartition;
import dev.tarn.storage.commit.PartitionChange;

/** ALTER TABLE PARTITION RENAME TO PARTITION. */
public record RenamePartitionCommand(RenamePartition statement, PartitionedTables tables)
    implements Change {
  @Override
  public void apply() {
    PartitionedTable table = tables.find(statement.name(), "ALTER TABLE RENAME PARTITION");
    table.change(
        new PartitionChange.Rename(
            table.one(statement.from()), table.spec(statement.to()).fullKey()));
  }
}
