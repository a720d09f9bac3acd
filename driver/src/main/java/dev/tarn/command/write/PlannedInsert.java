package dev.tarn.command.write;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.storage.TableWrite;
import dev.tarn.storage.Warehouse;
import java.util.List;
import java.util.Map;

/**
 * One branch of an INSERT, checked and ready to run.
 *
 * @param options those of the WITH clause
 */
record PlannedInsert(
    TableDefinition table,
    RowsToWrite rows,
    TableWrite.Mode mode,
    List<String> staticKey,
    Map<String, String> options) {

  /** Returns whether IF NOT EXISTS already rules the write out, so that its query need not run. */
  boolean isNeedless(Warehouse warehouse) {
    return mode == TableWrite.Mode.OVERWRITE_IF_ABSENT
        && !warehouse.partitions(table, staticKey).isEmpty();
  }
}
