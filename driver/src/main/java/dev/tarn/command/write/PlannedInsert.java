package dev.tarn.command.write;

import dev.tarn.storage.Warehouse;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.TableCommit;
import java.util.List;
import java.util.Map;

/**
 * One branch of an INSERT, checked and ready to run.
 *
 * @param options those of the WITH clause
 */
record PlannedInsert(
    TableCommit write,
    RowsToWrite rows,
    FileChanges.Mode mode,
    List<String> staticKey,
    Map<String, String> options) {
  /** Returns whether IF NOT EXISTS already rules the write out, so that its query need not run. */
  boolean isNeedless(Warehouse warehouse) {
    return mode == FileChanges.Mode.OVERWRITE_IF_ABSENT
        && !warehouse.partitions(write.table(), staticKey).isEmpty();
  }

  TableCommit commit(RowsToWrite.Staged staged) {
    return write.with(new FileChanges(staged.filesByKey(), List.of(), mode, staticKey));
  }
}
