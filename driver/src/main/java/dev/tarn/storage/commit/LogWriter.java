package dev.tarn.storage.commit;

import dev.tarn.store.Location;
import dev.tarn.store.WorkFolder;
import java.util.List;

/** Turns commits to one lake table into an entry of its log. */
public interface LogWriter {
  /** Returns the folder of the log's entries. */
  Location folder();

  /** Returns whether the commits would leave the table as it is. */
  boolean isNeedless(List<TableCommit> commits);

  /**
   * Refuses changes that the table's rules forbid, and that showed only once the statement had run.
   */
  void requireAllowed(List<TableCommit> commits);

  /** Returns the folder in which a staged file belongs. */
  Location folderOf(AddedFile file);

  /**
   * Stages an entry that follows the newest one, or throws if another writer's conflicts with it.
   */
  LogEntry prepare(List<TableCommit> commits, WorkFolder staging);

  /**
   * Writes the hints that speed up readers, once an entry stands. The table is whole without them.
   */
  void writeHints(LogEntry entry, WorkFolder staging);
}
