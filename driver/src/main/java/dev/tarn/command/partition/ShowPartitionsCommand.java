package dev.tarn.command.partition;

import dev.tarn.api.Condition;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.command.Report;
import dev.tarn.format.ScanFile;
import dev.tarn.parser.statement.ShowPartitions;
import dev.tarn.spi.Result;
import dev.tarn.spi.TypedValue;
import dev.tarn.storage.partition.PartitionFilter;
import dev.tarn.storage.partition.PartitionPaths;
import dev.tarn.table.Capability;
import dev.tarn.table.Snapshot;
import dev.tarn.table.Table;
import dev.tarn.value.RowCursor;
import dev.tarn.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** SHOW PARTITIONS, which for Delta Lake has a column for each partition column. */
public record ShowPartitionsCommand(ShowPartitions statement, PartitionedTables tables)
    implements Report {

  @Override
  public StructType header() {
    return withValues()
        .map(
            table -> {
              Snapshot files = table.snapshot();
              List<StructField> fields = files.schema().erased().fields();
              return new StructType(
                  fields.subList(fields.size() - files.partitionColumnCount(), fields.size()));
            })
        .orElseGet(() -> Report.strings("partition"));
  }

  @Override
  public List<List<@Nullable Object>> rows() {
    return withValues().map(this::values).orElseGet(this::names);
  }

  @Override
  public Result run() {
    return new Result.Rows(header(), RowCursor.of(rows()), tables.settings().zone());
  }

  private Optional<Table> withValues() {
    return Optional.of(tables.files().of(tables.names().table(statement.name(), "SHOW PARTITIONS")))
        .filter(table -> table.can(Capability.SHOW_PARTITION_VALUES));
  }

  private List<List<@Nullable Object>> values(Table table) {
    Map<Integer, TypedValue> fixed =
        table.fixedPartition(statement.partition(), List.of()).values();
    List<String> columns = table.definition().schema().names();
    PartitionFilter chosen =
        PartitionFilter.ALL.with(
            file ->
                fixed.entrySet().stream()
                    .allMatch(
                        value ->
                            file.bounds(columns.get(value.getKey()))
                                .isOnly(value.getValue().value())));
    return List.copyOf(
        tables
            .files()
            .snapshot(table.definition())
            .files(chosen)
            .map(ScanFile::partitionValues)
            .collect(
                Collectors.toCollection(
                    () -> new TreeSet<List<@Nullable Object>>(Values::compare))));
  }

  private List<List<@Nullable Object>> names() {
    PartitionedTable table =
        tables.find(statement.name(), "SHOW PARTITIONS", Condition.INVALID_PARTITION_OPERATION);
    return table.spec(statement.partition()).matching(table.files()).stream()
        .map(partition -> PartitionPaths.describe(table.definition(), partition.values()))
        .sorted()
        .map(Report::row)
        .toList();
  }
}
