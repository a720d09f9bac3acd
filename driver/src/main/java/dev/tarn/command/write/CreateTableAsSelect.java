package dev.tarn.command.write;

import dev.tarn.catalog.ColumnIds;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Queries;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.ast.Query;
import dev.tarn.storage.CreateMode;
import dev.tarn.storage.Staging;
import dev.tarn.storage.Warehouse;
import dev.tarn.table.FileSources;
import java.util.List;
import java.util.Map;

/** Creates or replaces a table together with its rows. */
public record CreateTableAsSelect(
    Warehouse warehouse, FileSources files, Queries queries, RowCache cache) {

  /** Returns the number of rows written. The table's columns are the query's, in any order. */
  public long run(TableDefinition table, CreateMode mode, Query query) {
    if (!warehouse.checkCreation(table, mode)) {
      return 0;
    }
    WriteRules.requireWritableLocation(files, table, table.name().quoted());
    RowsToWrite rows =
        new RowsToWrite(
            warehouse,
            files,
            queries,
            queries.planner(),
            ColumnIds.forNewTable(table, 0),
            query,
            new RowsToWrite.Matching(table.name().quoted(), List.of(), true, Map.of()));
    try (Staging staging = files.stage()) {
      RowsToWrite.Staged staged = rows.stage(staging, Map.of());
      boolean created = staging.createTable(table, mode, staged.filesByKey()).isPresent();
      cache.invalidate(table.location());
      return created ? staged.rows() : 0;
    }
  }
}
