package dev.tarn.table;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.store.WorkFolder;
import java.util.List;

/** One statement's staged files and commits. Closing it before it has finished discards them. */
public interface StatementWrite extends AutoCloseable {
  /** Returns an empty folder for a table's new files. */
  WorkFolder stage(TableDefinition table);

  /**
   * Publishes the commits together, or leaves them to the connection's transaction.
   *
   * @return those that had something to do
   */
  List<TableCommit> finish(List<TableCommit> commits);

  @Override
  void close();
}
