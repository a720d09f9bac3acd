package dev.tarn.command.partition;

import dev.tarn.command.Change;
import dev.tarn.parser.statement.SetPartitionLocation;
import dev.tarn.storage.commit.PartitionChange;

/** ALTER TABLE PARTITION SET LOCATION. */
public record SetPartitionLocationCommand(SetPartitionLocation statement, PartitionedTables tables)
    implements Change {
  @Override
  public void apply() {
    PartitionedTable table = tables.find(statement.name(), "ALTER TABLE ... SET LOCATION");
    table.change(
        new PartitionChange.Relocate(
            table.one(statement.partition()), table.location(statement.location())));
  }
}
