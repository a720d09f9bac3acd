package dev.tarn.storage.commit;

import dev.tarn.store.DataFile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The files that a commit adds and removes.
 *
 * @param removed files of the table that go, provided that they are as they were listed
 * @param taken files elsewhere that go on the same terms, because their copies are added
 * @param staticKey the leading partition values that the statement names
 * @param fixed the same for a lake table, whose statement may name any of them
 */
public record FileChanges(
    List<AddedFile> added,
    List<DataFile> removed,
    List<DataFile> taken,
    Mode mode,
    List<String> staticKey,
    Map<String, @Nullable Object> fixed) {
  public FileChanges(
      List<AddedFile> added,
      List<DataFile> removed,
      List<DataFile> taken,
      Mode mode,
      List<String> staticKey) {
    this(added, removed, taken, mode, staticKey, Map.of());
  }

  /** What happens to the rows that are there. */
  public enum Mode {
    APPEND,
    /** They stay, but for those in the removed files. */
    REWRITE,
    /** Replaces all partitions that start with the static key. */
    OVERWRITE,
    /** Replaces the partitions that receive files. */
    OVERWRITE_WRITTEN,
    /** Overwrites the one partition that the static key names, unless it is registered. */
    OVERWRITE_IF_ABSENT,
    /** Replaces the data files at every depth of a folder that is no table's own. */
    OVERWRITE_DIRECTORY;

    public boolean overwrites() {
      return this != APPEND && this != REWRITE;
    }
  }

  public static FileChanges of(List<AddedFile> added, Mode mode, List<String> staticKey) {
    return new FileChanges(added, List.of(), List.of(), mode, staticKey);
  }

  public static FileChanges appending(List<AddedFile> added) {
    return of(added, Mode.APPEND, List.of());
  }

  public static FileChanges rewriting(List<AddedFile> added, List<DataFile> removed) {
    return new FileChanges(added, removed, List.of(), Mode.REWRITE, List.of());
  }

  public FileChanges with(List<AddedFile> newAdded, List<DataFile> newRemoved) {
    return new FileChanges(newAdded, newRemoved, taken, mode, staticKey, fixed);
  }

  public long addedRows() {
    return added.stream().mapToLong(AddedFile::rows).sum();
  }
}
