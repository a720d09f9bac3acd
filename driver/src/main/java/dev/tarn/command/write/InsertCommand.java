package dev.tarn.command.write;

import static java.util.Objects.requireNonNull;

import dev.tarn.command.RowWrite;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.statement.Insert;
import dev.tarn.spi.Execution;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.table.StatementWrite;
import dev.tarn.table.Tables;
import java.util.List;

/** INSERT. All the branches of one statement are committed together. */
public record InsertCommand(
    Insert statement, Tables tables, RowCache cache, InsertPlans plans, Execution execution)
    implements RowWrite {
  @Override
  public long write() {
    List<PlannedInsert> inserts =
        plans.plan(statement).stream().filter(insert -> !insert.isNeedless(tables)).toList();
    try (StatementWrite write = tables.begin()) {
      List<TableCommit> staged = inserts.stream().map(insert -> insert.stage(write)).toList();
      // Any branch may have read the table that another one overwrites.
      List<TableCommit> done =
          write.finish(
              staged.stream()
                  .map(commit -> commit.afterReading(tables.versionRead(commit.table())))
                  .toList());
      done.forEach(commit -> cache.invalidate(commit.table().location()));
      inserts.forEach(insert -> execution.generated(insert.rows().keys()));
      return done.stream().mapToLong(commit -> requireNonNull(commit.files()).addedRows()).sum();
    }
  }
}
