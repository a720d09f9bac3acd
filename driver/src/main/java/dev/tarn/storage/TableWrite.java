package dev.tarn.storage;

import dev.tarn.catalog.TableDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Staged files, and how they go into a table.
 *
 * @param table one from the catalog, or one that is not stored and only describes a folder
 * @param filesByKey the files of each partition; the key of a table without partitions is empty
 * @param staticKey the leading partition values that the statement names
 */
public record TableWrite(
    TableDefinition table,
    Map<List<String>, List<Path>> filesByKey,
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
    OVERWRITE_IF_ABSENT
  }
}
