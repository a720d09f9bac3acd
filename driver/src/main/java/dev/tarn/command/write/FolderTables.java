package dev.tarn.command.write;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructType;
import dev.tarn.api.TableType;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.ColumnIds;
import dev.tarn.catalog.StorageDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.command.StorageClauses;
import dev.tarn.command.state.TemporaryView;
import dev.tarn.parser.statement.StorageClause;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.table.Snapshot;
import dev.tarn.table.Tables;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Describes a folder as a table that is not in the catalog, so that it is written as tables are.
 */
public record FolderTables(PathPolicy paths, Tables files, Settings settings) {

  TableDefinition ofDirectory(StorageClause clause, StructType columns) {
    StorageClauses.Resolved resolved = StorageClauses.resolve(clause, settings);
    String location = resolved.location();
    if (location == null) {
      throw Condition.INVALID_OPERATION.error(
          "INSERT OVERWRITE DIRECTORY needs a folder, after DIRECTORY or as the option `path`.");
    }
    Set<String> names =
        settings.isOn(Setting.CASE_SENSITIVE)
            ? new HashSet<>()
            : new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : columns.names()) {
      if (!names.add(name)) {
        throw Condition.COLUMN_ALREADY_EXISTS.error(
            "The query has two columns named " + Quoting.name(name) + ". Give one an alias.");
      }
    }
    StorageDefinition storage = resolved.at(paths.resolve(location));
    StorageClauses.requireHiveSupport(storage, settings);
    if (StorageDefinition.isLake(storage.provider())) {
      throw Condition.NOT_SUPPORTED.error(
          "INSERT OVERWRITE DIRECTORY writes plain files. Use CREATE OR REPLACE TABLE with a LOCATION.");
    }
    return of(storage, columns, 0);
  }

  TableDefinition ofView(TemporaryView.OfFiles view) {
    if (StorageDefinition.isLake(view.provider())) {
      throw Condition.INVALID_OPERATION.error(
          "A view of a lake table cannot be written. Write to "
              + Quoting.name(List.of(view.provider(), view.path()))
              + ".");
    }
    Snapshot source =
        files.paths().open(view.provider(), view.path(), view.options(), view.schema());
    return of(
        new StorageDefinition(
            view.provider(),
            paths.resolve(view.path()),
            files.paths().optionsOf(view.provider(), view.path(), view.options(), view.schema()),
            null),
        source.schema(),
        source.partitionColumnCount());
  }

  private TableDefinition of(StorageDefinition storage, StructType schema, int partitionCount) {
    List<ColumnDefinition> columns =
        schema.erased().fields().stream().map(ColumnDefinition::of).toList();
    int dataCount = columns.size() - partitionCount;
    TableDefinition table =
        TableDefinition.builder(
                new TableName(storage.provider(), storage.location().toString()),
                TableType.EXTERNAL)
            .storage(storage)
            .dataColumns(columns.subList(0, dataCount))
            .partitionColumns(columns.subList(dataCount, columns.size()))
            .tracksPartitions(false)
            .build();
    files.of(table).checkEncoding();
    return ColumnIds.forNewTable(table, 0);
  }
}
