package dev.tarn.command.inspect;

import dev.tarn.api.StructType;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Names;
import dev.tarn.command.Report;
import dev.tarn.parser.SqlText;
import dev.tarn.parser.statement.DescribeHistory;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Result;
import dev.tarn.table.AsOf;
import dev.tarn.table.HistoryEntry;
import dev.tarn.table.Lakes;
import dev.tarn.value.MapValue;
import dev.tarn.value.RowCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** DESCRIBE HISTORY, in Delta Lake's columns. For Iceberg a version is a snapshot's id. */
public record DescribeHistoryCommand(
    DescribeHistory statement, Names names, Lakes lakes, Settings settings) implements Report {
  private static final String COLUMNS =
      "version BIGINT, timestamp TIMESTAMP, userId STRING, userName STRING, operation STRING,"
          + " operationParameters MAP<STRING, STRING>, job STRUCT<jobId: STRING, jobName: STRING,"
          + " jobRunId: STRING, runId: STRING, jobOwnerId: STRING, triggerType: STRING>, notebook"
          + " STRUCT<notebookId: STRING>, clusterId STRING, readVersion BIGINT, isolationLevel"
          + " STRING, isBlindAppend BOOLEAN, operationMetrics MAP<STRING, STRING>, userMetadata"
          + " STRING, engineInfo STRING";

  @Override
  public StructType header() {
    return (StructType) SqlText.type(COLUMNS, Settings.DEFAULTS);
  }

  @Override
  public List<List<@Nullable Object>> rows() {
    TableDefinition table = names.table(statement.name(), "DESCRIBE HISTORY");
    if (!table.isLake()) {
      throw AsOf.unsupported(statement.name());
    }
    List<String> columns = header().names();
    return lakes.history(table, statement.limit()).stream()
        .<List<@Nullable Object>>map(
            entry ->
                columns.stream().<@Nullable Object>map(column -> value(entry, column)).toList())
        .toList();
  }

  @Override
  public Result run() {
    return new Result.Rows(header(), RowCursor.of(rows()), settings.zone());
  }

  private static @Nullable Object value(HistoryEntry entry, String column) {
    return switch (column) {
      case "version" -> entry.version();
      case "timestamp" -> TimeUnit.MILLISECONDS.toMicros(entry.millis());
      case "operation" -> entry.operation();
      case "operationParameters" -> map(entry.parameters());
      case "operationMetrics" -> map(entry.metrics());
      case "readVersion" -> entry.readVersion();
      default -> entry.others().get(column);
    };
  }

  private static MapValue map(Map<String, @Nullable String> entries) {
    return new MapValue(new ArrayList<>(entries.keySet()), new ArrayList<>(entries.values()));
  }
}
