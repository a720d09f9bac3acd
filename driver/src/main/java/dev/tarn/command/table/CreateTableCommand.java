package dev.tarn.command.table;

import static java.util.Objects.requireNonNull;

import dev.tarn.api.Column;
import dev.tarn.api.Condition;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructType;
import dev.tarn.api.TableType;
import dev.tarn.catalog.Bucketing;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.ColumnIds;
import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.StorageDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.command.Command;
import dev.tarn.command.Names;
import dev.tarn.command.Queries;
import dev.tarn.command.StorageClauses;
import dev.tarn.command.write.CreateTableAsSelect;
import dev.tarn.format.registry.HiveStorage;
import dev.tarn.parser.statement.CreateTable;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Result;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.commit.CreateMode;
import dev.tarn.storage.commit.PartitionChange;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.table.PathReader;
import dev.tarn.table.TableFormats;
import dev.tarn.table.Tables;
import dev.tarn.table.Verb;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes or replaces a table. Its columns come from a list, a query, an Avro schema or its files.
 */
public record CreateTableCommand(
    CreateTable statement,
    Names names,
    Warehouse warehouse,
    PathPolicy paths,
    Tables files,
    Queries queries,
    TableRules rules,
    TableHistory history,
    Settings settings,
    CreateTableAsSelect asSelect)
    implements Command {
  /** A table with its columns, and the partitions that came with any that were inferred. */
  private record Layout(TableDefinition table, List<PartitionDefinition> inferred) {
    Layout(TableDefinition table) {
      this(table, List.of());
    }
  }

  @Override
  public boolean writes() {
    return true;
  }

  @Override
  public Result run() {
    Optional<TableDefinition> atPath = files.lakes().atPath(statement.name());
    TableName name = names.tableName(statement.name());
    if (atPath.isEmpty()) {
      Names.checkValid(name.table());
    }
    TableDefinition empty = atPath.isPresent() ? atPath.get() : withoutColumns(name);
    StructType output =
        statement.query() == null ? null : queries.resolver().plan(statement.query()).schema();
    if (warehouse.table(name).isPresent()) {
      if (statement.mode() == CreateMode.IF_NOT_EXISTS) {
        return Result.DONE;
      } else if (statement.mode() == CreateMode.CREATE) {
        throw Condition.TABLE_OR_VIEW_ALREADY_EXISTS.error(
            "The table or view "
                + name.quoted()
                + " already exists. Choose another name, or add IF NOT EXISTS or OR REPLACE.");
      }
    }
    if (empty.isLake()) {
      return new LakeCreation(statement, warehouse, files, rules, settings, asSelect)
          .run(empty, declaredColumns(output), atPath.isEmpty());
    }
    Layout layout = withColumns(HiveAvroSchema.capture(empty, paths), output);
    TableDefinition table = checked(layout.table);
    if (statement.query() != null) {
      return new Result.Count(
          asSelect.run(
              files.of(table).beginWrite(Verb.CREATE).creating(statement.mode()),
              statement.query()));
    }
    TableCommit creation = TableCommit.of(table, settings).creating(statement.mode());
    if (!layout.inferred.isEmpty()) {
      // A repair finds the empty folders too, but none that `basePath` or a pattern brought in.
      files.commit(
          creation
              .with(new PartitionChange.Repair(true, false))
              .with(new PartitionChange.Add(layout.inferred, true)));
    } else if (files.commit(creation)) {
      files.warnOfUnregisteredPartitions(ColumnIds.forNewTable(table, 0));
    }
    return Result.DONE;
  }

  private TableDefinition withoutColumns(TableName name) {
    StorageClauses.Resolved clauses = StorageClauses.resolve(statement.storage(), settings);
    String location = clauses.location();
    if (statement.external()) {
      checkExternal(name, location, settings);
    }
    DatabaseDefinition database = warehouse.requireDatabase(name.database());
    StorageDefinition storage =
        clauses.at(
            location == null
                ? warehouse.defaultLocation(name)
                : paths.resolve(location, database.location()));
    StorageClauses.requireHiveSupport(storage, settings);
    // An unknown provider is the first thing to put right.
    TableFormats.of(storage);
    Map<String, String> properties = new LinkedHashMap<>(statement.properties());
    properties.keySet().removeIf(TableHistory::isProperty);
    return TableProperties.withAll(
        TableDefinition.builder(name, location == null ? TableType.MANAGED : TableType.EXTERNAL)
            .storage(storage)
            .tracksPartitions(
                storage.hive() != null || settings.isOn(Setting.MANAGE_FILESOURCE_PARTITIONS))
            .build(),
        properties);
  }

  private void checkExternal(TableName name, @Nullable String location, Settings settings) {
    String provider = statement.storage().provider();
    if (location == null) {
      throw Condition.CREATE_EXTERNAL_TABLE_WITHOUT_LOCATION.error(
          "The EXTERNAL table " + name.quoted() + " needs a LOCATION.");
    } else if (provider != null && !settings.isOn(Setting.ALLOW_EXTERNAL_WITH_USING)) {
      throw Condition.INVALID_OPERATION.error(
          "CREATE EXTERNAL TABLE cannot have a USING clause: its location alone makes "
              + name.quoted()
              + " external. Remove EXTERNAL, or set "
              + Setting.ALLOW_EXTERNAL_WITH_USING.key()
              + " to true.");
    }
  }

  private Layout withColumns(TableDefinition table, @Nullable StructType output) {
    List<ColumnDefinition> declared = declaredColumns(output);
    if (output != null) {
      return new Layout(layOut(table, declared, statement.partitioning()));
    }
    return table.isHive()
        ? new Layout(withHiveColumns(table, declared))
        : withDataSourceColumns(table, declared);
  }

  private List<ColumnDefinition> declaredColumns(@Nullable StructType output) {
    return (output == null
            ? statement.columns().stream()
            : output.fields().stream()
                .map(
                    field ->
                        Column.create(field.name(), field.dataType(), true, field.comment(), null)))
        .map(Columns::toDefinition)
        .toList();
  }

  private TableDefinition withHiveColumns(TableDefinition table, List<ColumnDefinition> declared) {
    List<ColumnDefinition> avro = HiveAvroSchema.columns(table);
    List<ColumnDefinition> columns = new ArrayList<>();
    if (declared.size() <= statement.partitioning().size()) {
      columns.addAll(avro);
    }
    for (ColumnDefinition column : declared) {
      columns.add(
          column.withOldRowsDefault(
              Columns.find(avro, column.name(), settings)
                  .map(ColumnDefinition::oldRowsDefault)
                  .orElse(null)));
    }
    if (columns.isEmpty()) {
      throw Condition.INVALID_OPERATION.error(
          "The Hive table "
              + table.name().quoted()
              + " needs a column list, a query or an Avro schema.");
    }
    TableDefinition laidOut = layOut(table, columns, statement.partitioning());
    if (!requireNonNull(table.requireStorage().hive())
        .serde()
        .equals(HiveStorage.OPEN_CSV.serde())) {
      return laidOut;
    }
    // This serde gives text, whatever was declared.
    return laidOut.toBuilder()
        .dataColumns(
            laidOut.dataColumns().stream()
                .map(column -> column.withField(column.field().withType(SimpleType.STRING)))
                .toList())
        .build();
  }

  private Layout withDataSourceColumns(TableDefinition table, List<ColumnDefinition> declared) {
    if (declared.isEmpty() && (!statement.partitioning().isEmpty() || bucketing() != null)) {
      throw (bucketing() != null
              ? Condition.SPECIFY_BUCKETING_IS_NOT_ALLOWED
              : Condition.SPECIFY_PARTITION_IS_NOT_ALLOWED)
          .error(
              "Without a column list, the files decide the columns and partitions of "
                  + table.name().quoted()
                  + ". Add the list, or remove PARTITIONED BY and CLUSTERED BY.");
    } else if (table.kind() == TableType.MANAGED) {
      if (declared.isEmpty()) {
        throw Condition.UNABLE_TO_INFER_SCHEMA.error(
            "The table "
                + table.name().quoted()
                + " needs a column list, a query, or a LOCATION with files.");
      }
      return new Layout(layOut(table, declared, statement.partitioning()));
    }
    StorageDefinition storage = table.requireStorage();
    boolean partitioned = !statement.partitioning().isEmpty();
    StructType listed =
        declared.isEmpty()
            ? null
            : Columns.schema(layOut(table, declared, statement.partitioning()).dataColumns());
    PathReader.Inferred found = files.paths().infer(storage, table.properties(), listed);
    Map<String, String> options = new LinkedHashMap<>(storage.options());
    options.putAll(found.detectedOptions());
    TableDefinition withOptions = table.toBuilder().storage(storage.withOptions(options)).build();
    if (partitioned) {
      return new Layout(layOut(withOptions, declared, statement.partitioning()));
    }
    List<ColumnDefinition> columns =
        Stream.of(found.dataSchema(), found.partitionSchema())
            .flatMap(schema -> schema.fields().stream())
            .map(
                field ->
                    Columns.find(declared, field.name(), settings)
                        .orElseGet(() -> ColumnDefinition.of(field)))
            .toList();
    // Folders that a column list does not declare as partitions are read without being registered.
    boolean areUnderLocation =
        found.partitions().stream()
            .allMatch(
                partition ->
                    storage.location().contains(partition.location())
                        && storage
                                .location()
                                .relativize(partition.location())
                                .chars()
                                .filter(letter -> letter == '=')
                                .count()
                            >= partition.key().size());
    boolean tracks =
        !areUnderLocation
            || (table.tracksPartitions() && (declared.isEmpty() || found.partitions().isEmpty()));
    return new Layout(
        layOut(
            withOptions.toBuilder().tracksPartitions(tracks).build(),
            columns,
            found.partitionSchema().names()),
        tracks ? found.partitions() : List.of());
  }

  private TableDefinition layOut(
      TableDefinition table, List<ColumnDefinition> columns, List<String> partitioning) {
    return new TableLayout(table.name(), columns, settings)
        .applyTo(table, partitioning, bucketing());
  }

  private @Nullable Bucketing bucketing() {
    return TableLayout.bucketing(statement);
  }

  private TableDefinition checked(TableDefinition table) {
    rules.checkFormat(table);
    table.columns().forEach(column -> rules.checkColumn(table, column));
    rules.checkGenerated(table);
    return history.restore(table, statement.properties());
  }
}
