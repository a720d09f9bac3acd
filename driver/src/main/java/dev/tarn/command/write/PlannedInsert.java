package dev.tarn.command.write;

import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.table.StatementWrite;
import dev.tarn.table.Tables;
import java.util.List;
import java.util.Map;

/**
 * One branch of an INSERT, checked and ready to run.
 *
 * @param changes without the files, which are still to be written
 * @param options those of the WITH clause
 */
record PlannedInsert(
    TableCommit write, RowsToWrite rows, FileChanges changes, Map<String, String> options) {
  /** Returns whether IF NOT EXISTS already rules the write out, so that its query need not run. */
  boolean isNeedless(Tables tables) {
    return changes.mode() == FileChanges.Mode.OVERWRITE_IF_ABSENT
        && !tables.partitions(write.table(), changes.staticKey()).isEmpty();
  }

  TableCommit stage(StatementWrite statement) {
    return write.with(changes.with(rows.stage(statement, options), List.of()));
  }
}
