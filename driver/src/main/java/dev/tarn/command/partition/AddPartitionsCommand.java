package dev.tarn.command.partition;

import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.command.Change;
import dev.tarn.parser.statement.AddPartitions;
import dev.tarn.storage.commit.PartitionChange;
import dev.tarn.storage.partition.PartitionPaths;
import java.util.ArrayList;
import java.util.List;

/** ALTER TABLE ADD PARTITION. */
public record AddPartitionsCommand(AddPartitions statement, PartitionedTables tables)
    implements Change {
  @Override
  public void apply() {
    PartitionedTable table = tables.find(statement.name(), "ALTER TABLE ADD PARTITION");
    List<PartitionDefinition> partitions = new ArrayList<>();
    for (AddPartitions.NewPartition partition : statement.partitions()) {
      List<String> key = table.spec(partition.values()).fullKey();
      String location = partition.location();
      partitions.add(
          PartitionDefinition.of(
              key,
              location == null
                  ? PartitionPaths.defaultFolder(table.definition(), key)
                  : table.location(location)));
    }
    table.change(new PartitionChange.Add(partitions, statement.ifNotExists()));
  }
}
