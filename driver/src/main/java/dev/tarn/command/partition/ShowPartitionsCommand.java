package dev.tarn.command.partition;

import dev.tarn.api.Condition;
import dev.tarn.api.StructType;
import dev.tarn.command.Report;
import dev.tarn.parser.statement.ShowPartitions;
import dev.tarn.storage.partition.PartitionPaths;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SHOW PARTITIONS. */
public record ShowPartitionsCommand(ShowPartitions statement, PartitionedTables tables)
    implements Report {
  @Override
  public StructType header() {
    return Report.strings("partition");
  }

  @Override
  public List<List<@Nullable Object>> rows() {
    PartitionedTable table =
        tables.find(statement.name(), "SHOW PARTITIONS", Condition.INVALID_PARTITION_OPERATION);
    return table.spec(statement.partition()).matching(table.files()).stream()
        .map(partition -> PartitionPaths.describe(table.definition(), partition.values()))
        .sorted()
        .map(Report::row)
        .toList();
  }
}
