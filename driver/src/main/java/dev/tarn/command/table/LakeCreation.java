package dev.tarn.command.table;

import static java.util.stream.Collectors.joining;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TableType;
import dev.tarn.catalog.Bucketing;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.PartitionTransform;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Names;
import dev.tarn.command.StorageClauses;
import dev.tarn.command.write.CreateTableAsSelect;
import dev.tarn.parser.statement.CreateTable;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Result;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.commit.CreateMode;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.table.Tables;
import dev.tarn.table.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a lake table, replaces all that one has, or takes up the one at a location. */
record LakeCreation(
    CreateTable statement,
    Warehouse warehouse,
    Tables tables,
    TableRules rules,
    Settings settings,
    CreateTableAsSelect asSelect) {
  /** Takes the table without its columns, and whether it gets a name in the catalog. */
  Result run(TableDefinition wanted, List<ColumnDefinition> columns, boolean isNamed) {
    StorageClauses.Resolved storage = StorageClauses.resolve(statement.storage(), settings);
    if (!isNamed
        && (storage.location() != null
            || !storage.provider().equalsIgnoreCase(wanted.requireStorage().provider()))) {
      throw Condition.INVALID_OPERATION.error(
          Quoting.name(statement.name())
              + " names its own format and location. Give the same USING, and no LOCATION.");
    }
    TableDefinition declared = declared(wanted, columns, storage.options());
    boolean replaces =
        statement.mode() == CreateMode.REPLACE || statement.mode() == CreateMode.CREATE_OR_REPLACE;
    Optional<TableDefinition> old = warehouse.table(wanted.name());
    if (statement.mode() == CreateMode.REPLACE
        && (isNamed ? old.isEmpty() : !tables.lakes().hasLog(declared))) {
      throw Names.notFound(statement.name());
    }
    // The same log goes on, so that the table keeps its history.
    Optional<TableDefinition> continued =
        old.filter(
            table ->
                table.isLake()
                    && table.requireStorage().provider().equalsIgnoreCase(storage.provider())
                    && (storage.location() == null || table.location().equals(wanted.location()))
                    && tables.lakes().hasLog(table));
    if (continued.isPresent() && !columns.isEmpty()) {
      return write(
          continued.get().toBuilder()
              .dataColumns(columns)
              .properties(declared.properties())
              .comment(declared.comment())
              .build(),
          true,
          null);
    } else if (declared.kind() == TableType.MANAGED || !tables.lakes().hasLog(declared)) {
      return create(declared, isNamed);
    }
    Result result = Result.DONE;
    if (replaces && !columns.isEmpty()) {
      result = write(declared, true, null);
    } else if (!isNamed && statement.mode() == CreateMode.IF_NOT_EXISTS) {
      return result;
    } else if (!isNamed || statement.query() != null) {
      throw Condition.LOCATION_ALREADY_EXISTS.error(
          "There is a table at "
              + declared.location().quoted()
              + " already. Use CREATE OR REPLACE TABLE, or take it up without a query.");
    } else {
      requireSame(declared, tables.lakes().current(declared));
    }
    if (isNamed) {
      tables.commit(TableCommit.of(declared.registered(), settings).creating(statement.mode()));
    }
    return result;
  }

  /** A log has no options, so Spark keeps them as properties. */
  private TableDefinition declared(
      TableDefinition wanted, List<ColumnDefinition> columns, Map<String, String> options) {
    Columns.checkDistinct(Columns.schema(columns), settings);
    for (String key : options.keySet()) {
      if (!key.contains(".") && !key.equals("format-version")) {
        throw Condition.INVALID_OPTIONS.error(
            "A lake table has no option "
                + Quoting.name(key)
                + ". Its settings go in TBLPROPERTIES.");
      }
    }
    TableDefinition table =
        TableProperties.withAll(TableProperties.withAll(wanted, options), statement.properties());
    return table.toBuilder()
        .storage(table.requireStorage().withOptions(Map.of()))
        .dataColumns(columns)
        .build();
  }

  private Result create(TableDefinition declared, boolean isNamed) {
    if (declared.dataColumns().isEmpty()) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error(
          "There is no "
              + declared.requireStorage().provider()
              + " table at "
              + declared.location().quoted()
              + ". Check the location, or give a column list or a query to make one.");
    } else if (!isNamed && !tables.listing().visible(declared.location()).isEmpty()) {
      throw Condition.LOCATION_ALREADY_EXISTS.error(
          "The folder "
              + declared.location().quoted()
              + " already holds files. Choose an empty one.");
    }
    return write(declared, false, isNamed ? statement.mode() : null);
  }

  private Result write(
      TableDefinition declared, boolean replaces, @Nullable CreateMode registration) {
    TableDefinition table =
        tables.lakes().draft(declared, partitioning(declared), replaces, settings);
    table.columns().forEach(column -> rules.checkColumn(table, column));
    rules.checkGenerated(table);
    TableCommit logged = tables.of(table).beginWrite(Verb.CREATE);
    TableCommit commit = registration == null ? logged : logged.creating(registration);
    if (statement.query() != null) {
      return new Result.Count(asSelect.run(commit, statement.query()));
    }
    tables.commit(commit.with(FileChanges.appending(List.of())));
    return Result.DONE;
  }

  /** Returns the fields, with their columns spelled as the table declares them. */
  private List<PartitionTransform> partitioning(TableDefinition table) {
    List<PartitionTransform> fields =
        new ArrayList<>(
            statement.transforms().isEmpty()
                ? statement.partitioning().stream().map(PartitionTransform::identity).toList()
                : statement.transforms());
    Bucketing buckets = statement.bucketing();
    if (buckets != null) {
      fields.add(
          new PartitionTransform(
              PartitionTransform.BUCKET,
              buckets.columns(),
              buckets.columns().size() == 1 && buckets.sortColumns().isEmpty()
                  ? buckets.count()
                  : PartitionTransform.SAME_BUCKETS));
    }
    if (fields.stream().anyMatch(field -> field.size() == PartitionTransform.SAME_BUCKETS)) {
      throw Condition.UNSUPPORTED_PARTITION_TRANSFORM.error(
          "The buckets of a lake table go by one column, and are not sorted.");
    }
    ColumnTree tree = new ColumnTree(table, settings);
    List<PartitionTransform> spelled =
        fields.stream()
            .map(
                field ->
                    new PartitionTransform(
                        field.function(),
                        IntStream.rangeClosed(1, field.column().size())
                            .mapToObj(
                                length ->
                                    tree.find(field.column().subList(0, length))
                                        .orElseThrow(
                                            () ->
                                                Condition.COLUMN_NOT_DEFINED_IN_TABLE.error(
                                                    "The partition column %s is not a column of %s, which has %s."
                                                        .formatted(
                                                            Quoting.name(field.column()),
                                                            table.name().quoted(),
                                                            Columns.list(table.columns()))))
                                        .name())
                            .toList(),
                        field.size()))
            .toList();
    Columns.checkDistinct(spelled.stream().map(PartitionTransform::sql).toList(), settings);
    return spelled;
  }

  /** What the statement says of an existing table must be true of it. */
  private void requireSame(TableDefinition declared, TableDefinition found) {
    List<PartitionTransform> fields = partitioning(found);
    String difference = null;
    if (!declared.dataColumns().isEmpty()
        && !declared.schema().erased().equals(found.schema().erased())) {
      difference = "the columns " + found.schema().erased().sql();
    } else if (!fields.isEmpty() && !fields.equals(found.partitioning())) {
      difference =
          "the partitioning ("
              + found.partitioning().stream().map(PartitionTransform::sql).collect(joining(", "))
              + ")";
    } else if (!found.properties().entrySet().containsAll(declared.properties().entrySet())
        || (declared.comment() != null && !declared.comment().equals(found.comment()))) {
      difference = "other properties or another comment";
    }
    if (difference != null) {
      throw Condition.INVALID_OPERATION.error(
          "The table at "
              + found.location().quoted()
              + " has "
              + difference
              + ". To take it up, give only USING and LOCATION.");
    }
  }
}
