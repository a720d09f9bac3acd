package dev.tarn.command.write;

import dev.tarn.catalog.ColumnIds;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Queries;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.ast.Query;
import dev.tarn.spi.Execution;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.commit.CreateMode;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.table.Tables;
import dev.tarn.table.Transaction;
import java.util.List;
import java.util.Map;

/** Creates or replaces a table together with its rows. */
public record CreateTableAsSelect(
    Warehouse warehouse, Tables tables, Queries queries, RowCache cache, Execution execution) {
  /** Returns the number of rows written. The table's columns are the query's, in any order. */
  public long run(TableDefinition table, CreateMode mode, Query query) {
    TableCommit creation = tables.of(table).beginWrite().creating(mode);
    try (Transaction transaction = tables.begin()) {
      if (!transaction.rehearse(creation.with(FileChanges.appending(Map.of())), execution)) {
        return 0;
      }
      RowsToWrite.Staged staged =
          new RowsToWrite(
                  warehouse,
                  tables.of(ColumnIds.forNewTable(table, 0)),
                  queries,
                  queries.planner(),
                  query,
                  new RowsToWrite.Matching(table.name().quoted(), List.of(), true, Map.of()))
              .stage(transaction, Map.of());
      transaction.add(
          creation
              .with(FileChanges.appending(staged.filesByKey()))
              .afterReading(warehouse.table(table.name()).map(tables::versionRead).orElse(null)));
      boolean created = !transaction.commit(execution).isEmpty();
      cache.invalidate(table.location());
      return created ? staged.rows() : 0;
    }
  }
}
