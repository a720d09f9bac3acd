package dev.tarn.table;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.spi.Execution;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.store.WorkFolder;
import java.util.ArrayList;
import java.util.List;

/** A write that waits for the commit of its connection's transaction. */
final class DeferredWrite implements StatementWrite {
  private final Transaction transaction;
  private final Tables tables;
  private final Execution execution;
  private final List<WorkFolder> unfinished = new ArrayList<>();

  DeferredWrite(Transaction transaction, Tables tables, Execution execution) {
    this.transaction = transaction;
    this.tables = tables;
    this.execution = execution;
  }

  @Override
  public WorkFolder stage(TableDefinition table) {
    WorkFolder folder = transaction.publication().stage(table);
    unfinished.add(folder);
    return folder;
  }

  @Override
  public List<TableCommit> finish(List<TableCommit> commits) {
    List<TableCommit> effective =
        transaction.add(
            Overwrites.resolve(commits, tables, table -> table.isStored() || table.isLake()),
            execution);
    unfinished.clear();
    return effective;
  }

  @Override
  public void close() {
    unfinished.forEach(WorkFolder::discard);
  }
}
