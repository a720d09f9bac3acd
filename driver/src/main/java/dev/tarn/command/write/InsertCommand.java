package dev.tarn.command.write;

import dev.tarn.command.Command;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.statement.Insert;
import dev.tarn.spi.Execution;
import dev.tarn.spi.Result;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.table.Tables;
import dev.tarn.table.Transaction;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** INSERT. All the branches of one statement are committed together. */
public record InsertCommand(
    Insert statement,
    Warehouse warehouse,
    Tables tables,
    RowCache cache,
    InsertPlans plans,
    Execution execution)
    implements Command {
  @Override
  public Result run() {
    List<PlannedInsert> inserts = plans.plan(statement);
    Map<PlannedInsert, RowsToWrite.Staged> staged = new LinkedHashMap<>();
    IdentityHashMap<TableCommit, Long> rowCounts = new IdentityHashMap<>();
    try (Transaction transaction = tables.begin()) {
      inserts.stream()
          .filter(insert -> !insert.isNeedless(warehouse))
          .forEach(
              insert -> staged.put(insert, insert.rows().stage(transaction, insert.options())));
      // Any branch may have read the table that another one overwrites.
      staged.forEach(
          (insert, files) -> {
            TableCommit commit =
                insert.commit(files).afterReading(tables.versionRead(insert.write().table()));
            rowCounts.put(commit, files.rows());
            transaction.add(commit);
          });
      List<TableCommit> done = transaction.commit(execution);
      done.forEach(commit -> cache.invalidate(commit.table().location()));
      return new Result.Count(
          done.stream().mapToLong(commit -> rowCounts.getOrDefault(commit, 0L)).sum());
    }
  }

  @Override
  public boolean writes() {
    return true;
  }
}
