package dev.tarn.command.maintain;

import static java.util.Objects.requireNonNull;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.Statistics;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.command.Queries;
import dev.tarn.command.table.Columns;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Position;
import dev.tarn.parser.ast.Query;
import dev.tarn.parser.statement.AnalyzeTable;
import dev.tarn.setting.Settings;
import dev.tarn.spi.TypedValue;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.folder.TableOperations;
import dev.tarn.storage.partition.PartitionGuard;
import dev.tarn.table.Capability;
import dev.tarn.table.PartitionSpec;
import dev.tarn.table.Tables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Measures a table, its columns or its partitions, and stores the figures for DESCRIBE. */
public record AnalyzeTableCommand(
    AnalyzeTable statement,
    Names names,
    Warehouse warehouse,
    TableOperations operations,
    Tables files,
    Queries queries,
    Settings settings)
    implements Change {
  private static final Expr ROW_COUNT =
      ColumnFigures.call("count", new Expr.Constant(SimpleType.INT, 1));

  @Override
  public void apply() {
    if (names.isView(statement.name())) {
      throw Condition.UNSUPPORTED_FEATURE.error(
          "ANALYZE keeps statistics of tables, and "
              + Quoting.name(statement.name())
              + " is a view. Analyze the tables that it reads.");
    }
    TableDefinition table = names.stored(statement.name());
    files.of(table).require(Capability.STATISTICS);
    statement.openColumns().forEach(column -> PartitionSpec.indexOf(table, column, settings));
    if (statement.partition().isEmpty() && statement.openColumns().isEmpty()) {
      // Measuring inside the change means that a write in between makes it start again.
      operations.alter(
          table.name(), current -> current.toBuilder().statistics(measure(current)).build());
    } else {
      analyzePartitions(table);
    }
  }

  private Statistics measure(TableDefinition table) {
    Tables current = files.refreshed();
    long size = current.of(table).sizeInBytes(null);
    Statistics old =
        table.statistics() != null && table.statistics().sizeInBytes() == size
            ? table.statistics()
            : new Statistics(size, null, Map.of());
    if (!statement.countRows()) {
      return old;
    }
    List<ColumnFigures> columns =
        (statement.allColumns()
                ? table.columns().stream()
                : statement.columns().stream()
                    .map(name -> Columns.require(table.columns(), name, settings)))
            .map(ColumnFigures::new)
            .toList();
    List<Expr> aggregates =
        Stream.concat(
                columns.stream().flatMap(column -> column.aggregates().stream()),
                Stream.of(ROW_COUNT))
            .toList();
    List<@Nullable Object> results =
        firstRow(new Query.Select(scan(table), aggregates), queries.over(current));
    long rows = (Long) requireNonNull(results.get(aggregates.size() - 1));
    Map<String, Map<String, String>> figures = new LinkedHashMap<>(old.columns());
    for (int i = 0; i < columns.size(); i++) {
      figures.put(
          columns.get(i).column().name(),
          columns
              .get(i)
              .describe(
                  results.subList(i * ColumnFigures.AGGREGATES, (i + 1) * ColumnFigures.AGGREGATES),
                  rows,
                  settings.zone()));
    }
    return new Statistics(size, rows, figures);
  }

  private void analyzePartitions(TableDefinition table) {
    PartitionSpec spec = PartitionSpec.of(table, statement.partition(), settings);
    PartitionGuard.check(table, settings, "ANALYZE TABLE PARTITION");
    List<PartitionDefinition> partitions = spec.matching(files);
    if (partitions.isEmpty() && !statement.partition().isEmpty()) {
      throw spec.selector().notFound(table);
    }
    operations.storeStatistics(
        table,
        partitions.stream()
            .map(
                partition ->
                    partition.withStatistics(
                        new Statistics(
                            files.of(table).sizeInBytes(partition),
                            statement.countRows() ? count(table, partition) : null,
                            Map.of())))
            .toList());
  }

  private long count(TableDefinition table, PartitionDefinition partition) {
    Query rows = scan(table);
    Map<String, @Nullable String> clause = new LinkedHashMap<>();
    table
        .partitionColumns()
        .forEach(column -> clause.put(column.name(), partition.key().get(clause.size())));
    for (Map.Entry<Integer, TypedValue> value :
        PartitionSpec.of(table, clause, settings).values().entrySet()) {
      List<Expr> sides =
          List.of(
              Expr.Name.of(table.partitionColumns().get(value.getKey()).name()),
              new Expr.Constant(value.getValue().type(), value.getValue().value()));
      rows =
          new Query.Where(
              rows, new Expr.Invocation("<=>", sides, Expr.Clauses.NONE, Position.NONE));
    }
    return (Long)
        requireNonNull(firstRow(new Query.Select(rows, List.of(ROW_COUNT)), queries).get(0));
  }

  private static Query scan(TableDefinition table) {
    return Names.query(Names.reference(table.name()));
  }

  private static List<@Nullable Object> firstRow(Query query, Queries queries) {
    return queries.firstRows(queries.resolver().plan(query), 1).get(0);
  }
}
