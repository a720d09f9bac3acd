package dev.tarn.command.partition;

import dev.tarn.command.Change;
import dev.tarn.command.CommandContext;
import dev.tarn.parser.statement.RenamePartition;

/** ALTER TABLE PARTITION RENAME TO PARTITION. */
public record RenamePartitionCommand(RenamePartition statement) implements Change {
  @Override
  public void apply(CommandContext context) {
    PartitionedTable table =
        PartitionedTable.find(context, statement.name(), "ALTER TABLE RENAME PARTITION");
    table
        .partitions()
        .rename(
            table.definition(), table.one(statement.from()), table.spec(statement.to()).fullKey());
  }
}
