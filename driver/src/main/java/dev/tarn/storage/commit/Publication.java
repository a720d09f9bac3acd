package dev.tarn.storage.commit;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.spi.Execution;
import dev.tarn.store.DataFile;
import dev.tarn.store.WorkFolder;
import java.util.List;

/**
 * Staged files on their way to one atomic commit. Closing it discards whatever was not published.
 */
public interface Publication extends AutoCloseable {
  /**
   * Returns an empty folder for a table's new files, which must have names that no other file has
   * had.
   */
  WorkFolder stage(TableDefinition table);

  /** Removes a staged file that is not going to be published. */
  void discard(DataFile staged);

  /**
   * Throws what publishing would, before any rows are computed. Returns whether there is anything
   * to do.
   */
  boolean rehearse(TableCommit commit, Execution execution);

  /**
   * Makes the commits visible together, and durable. It is called at most once. If it throws,
   * nothing has changed, unless the condition is {@code COMMIT_OUTCOME_UNKNOWN}.
   *
   * @return those that had something to do
   */
  List<TableCommit> publish(List<TableCommit> commits, Execution execution);

  @Override
  void close();
}
