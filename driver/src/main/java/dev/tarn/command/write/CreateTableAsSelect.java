package dev.tarn.command.write;

import dev.tarn.catalog.ColumnIds;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Queries;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.ast.Query;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.table.ImmediateWrite;
import dev.tarn.table.Tables;
import java.util.List;
import java.util.Map;

/** Creates or replaces a table together with its rows. */
public record CreateTableAsSelect(
    Warehouse warehouse, Tables tables, Queries queries, RowCache cache) {
  /** Returns the number of rows written. The table's columns are the query's, in any order. */
  public long run(TableCommit creation, Query query) {
    TableDefinition table = creation.table();
    try (ImmediateWrite write = tables.beginAlone()) {
      if (!write.rehearse(creation.with(FileChanges.appending(List.of())))) {
        return 0;
      }
      FileChanges files =
          FileChanges.appending(
              new RowsToWrite(
                      warehouse,
                      tables.of(table.isLake() ? table : ColumnIds.forNewTable(table, 0)),
                      queries,
                      queries.planner(),
                      query,
                      new RowsToWrite.Matching(table.name().quoted(), List.of(), true, Map.of()))
                  .stage(write, Map.of()));
      boolean created =
          !write
              .finish(
                  List.of(
                      creation
                          .with(files)
                          .afterReading(
                              tables.versionRead(
                                  creation.creation() == null
                                      ? table
                                      : warehouse.table(table.name()).orElse(table)))))
              .isEmpty();
      cache.invalidate(table.location());
      return created ? files.addedRows() : 0;
    }
  }
}
