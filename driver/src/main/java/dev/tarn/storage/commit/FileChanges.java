package dev.tarn.storage.commit;

import dev.tarn.store.DataFile;
import dev.tarn.store.Location;
import java.util.List;
import java.util.Map;

/**
 * The files that a commit adds and removes.
 *
 * @param added staged files by the key of their partition, which is empty if the table has none
 * @param removed files that go too, provided that they are as they were listed
 * @param staticKey the leading partition values that the statement names
 */
public record FileChanges(
    Map<List<String>, List<Location>> added,
    List<DataFile> removed,
    Mode mode,
    List<String> staticKey) {
  /** What happens to the rows that are there. */
  public enum Mode {
    APPEND,
    /** Replaces all partitions that start with the static key. */
    OVERWRITE,
    /** Replaces the partitions that receive files. */
    OVERWRITE_WRITTEN,
    /** Overwrites the one partition that the static key names, unless it is registered. */
    OVERWRITE_IF_ABSENT,
    /** Replaces the data files at every depth of a folder that is no table's own. */
    OVERWRITE_DIRECTORY
  }

  public static FileChanges appending(Map<List<String>, List<Location>> added) {
    return new FileChanges(added, List.of(), Mode.APPEND, List.of());
  }
}
