package dev.tarn.command.write;

import dev.tarn.command.Command;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.statement.Insert;
import dev.tarn.spi.Result;
import dev.tarn.storage.Staging;
import dev.tarn.storage.TableWrite;
import dev.tarn.storage.Warehouse;
import dev.tarn.table.FileSources;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** INSERT. All the branches of one statement are committed together. */
public record InsertCommand(
    Insert statement, Warehouse warehouse, FileSources files, RowCache cache, InsertPlans plans)
    implements Command {
  @Override
  public Result run() {
    List<PlannedInsert> inserts = plans.plan(statement);
    Map<TableWrite, Long> rowCounts = new LinkedHashMap<>();
    try (Staging staging = files.stage()) {
      for (PlannedInsert insert : inserts) {
        if (!insert.isNeedless(warehouse)) {
          RowsToWrite.Staged staged = insert.rows().stage(staging, insert.options());
          rowCounts.put(
              new TableWrite(
                  insert.table(), staged.filesByKey(), insert.mode(), insert.staticKey()),
              staged.rows());
        }
      }
      List<TableWrite> done = staging.commit(List.copyOf(rowCounts.keySet()), List.of());
      done.forEach(write -> cache.invalidate(write.table().location()));
      rowCounts.keySet().retainAll(done);
    }
    return new Result.Count(rowCounts.values().stream().mapToLong(Long::longValue).sum());
  }

  @Override
  public boolean writes() {
    return true;
  }
}
