package dev.tarn.command.view;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructType;
import dev.tarn.catalog.StorageDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.StorageClauses;
import dev.tarn.command.state.RowCache;
import dev.tarn.command.state.TemporaryView;
import dev.tarn.command.state.TemporaryViews;
import dev.tarn.command.table.Columns;
import dev.tarn.parser.statement.CreateFileView;
import dev.tarn.parser.statement.StorageClause;
import dev.tarn.parser.statement.ViewScope;
import dev.tarn.planner.Plan;
import dev.tarn.setting.Settings;
import dev.tarn.table.Snapshot;
import dev.tarn.table.Tables;

/** Makes a temporary view of files, and fixes its columns. */
public record CreateFileViewCommand(
    CreateFileView statement, Tables files, TemporaryViews views, RowCache cache, Settings settings)
    implements Change {
  @Override
  public boolean writes() {
    return statement.scope() != ViewScope.TEMPORARY;
  }

  @Override
  public void apply() {
    Plan.Reference name = ViewQuery.temporaryName(statement.name(), statement.scope());
    StorageClauses.Resolved storage =
        StorageClauses.resolve(
            new StorageClause(statement.provider(), statement.options(), null, null), settings);
    String path = storage.location();
    if (storage.hive() != null) {
      throw Condition.INVALID_OPERATION.error(
          "A temporary view cannot use the provider `hive`. Name a data source, or create an"
              + " external table.");
    } else if (path == null) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error(
          "The temporary view " + Quoting.name(name.name()) + " needs the option `path`.");
    }
    if (StorageDefinition.isLake(storage.provider()) && statement.schema() != null) {
      throw Condition.INVALID_OPERATION.error(
          "The log of a lake table says what its columns are. Remove the column list.");
    }
    Snapshot source = files.open(storage.provider(), path, storage.options(), statement.schema());
    StructType schema =
        new StructType(source.columnOrder().stream().map(source.schema().fields()::get).toList());
    Columns.checkDistinct(schema, settings);
    ViewQuery.keep(
        name,
        new TemporaryView.OfFiles(schema, storage.provider(), path, storage.options()),
        statement.mode(),
        views,
        cache);
  }
}
