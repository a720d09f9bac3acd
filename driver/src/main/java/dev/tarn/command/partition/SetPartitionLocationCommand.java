package dev.tarn.command.partition;

import dev.tarn.command.Change;
import dev.tarn.command.CommandContext;
import dev.tarn.parser.statement.SetPartitionLocation;

/** ALTER TABLE PARTITION SET LOCATION. */
public record SetPartitionLocationCommand(SetPartitionLocation statement) implements Change {
  @Override
  public void apply(CommandContext context) {
    PartitionedTable table =
        PartitionedTable.find(context, statement.name(), "ALTER TABLE ... SET LOCATION");
    table
        .partitions()
        .setLocation(
            table.definition(),
            table.one(statement.partition()),
            table.location(statement.location()));
  }
}
