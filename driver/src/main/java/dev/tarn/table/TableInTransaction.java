package dev.tarn.table;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.ScanFile;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.storage.commit.Conflicts;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.storage.partition.PartitionFilter;
import dev.tarn.store.DataFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table as an open transaction has read and changed it. */
final class TableInTransaction {

  private final Map<DataFile, AddedFile> added = new LinkedHashMap<>();
  private final Set<DataFile> removed = new HashSet<>();

  /** The committed files that statements have read, each with the version that first showed it. */
  private final Map<DataFile, Long> seen = new HashMap<>();

  private TableDefinition stored;
  private TableDefinition definition;
  private @Nullable Long firstVersion;
  private long versionWithRemovedFiles = -1;
  private boolean isWritten;

  TableInTransaction(TableDefinition stored) {
    this.stored = stored;
    definition = stored;
  }

  /** Returns the table as the catalog had it. */
  TableDefinition stored() {
    return stored;
  }

  /** Returns the table with the columns that the transaction has added. */
  TableDefinition definition() {
    return definition;
  }

  boolean isWritten() {
    return isWritten;
  }

  @Nullable Long firstVersion() {
    return firstVersion;
  }

  boolean isStaged(DataFile file) {
    return added.containsKey(file);
  }

  void read(long version, List<ScanFile> files) {
    firstVersion = Objects.requireNonNullElse(firstVersion, version);
    files.forEach(file -> seen.putIfAbsent(file.file(), version));
  }

  /** Takes a statement's changes, and returns the staged files that they have made needless. */
  List<DataFile> change(TableCommit commit, FileChanges files) {
    if (!isWritten) {
      // The table may have been altered since the transaction first read it.
      stored = commit.table();
      definition = stored;
      isWritten = true;
    }
    definition = Objects.requireNonNullElse(commit.altered(), definition);
    List<DataFile> needless = new ArrayList<>();
    for (DataFile file : files.removed()) {
      (added.remove(file) == null ? removed : needless).add(file);
    }
    files.added().forEach(file -> added.put(file.file(), file));
    return needless;
  }

  /** Returns what is left of a statement's changes after those that followed it. */
  FileChanges remainder(FileChanges files) {
    return files.with(
        files.added().stream().filter(file -> isStaged(file.file())).toList(),
        files.removed().stream().filter(removed::contains).toList());
  }

  /** Lays the transaction's changes over the committed files that a filter keeps. */
  List<ScanFile> over(List<ScanFile> committed, Table table, PartitionFilter filter) {
    return Stream.concat(
            committed.stream().filter(file -> !removed.contains(file.file())),
            added.values().stream().map(table::scanFile).filter(file -> file.passes(filter)))
        .toList();
  }

  /** If another writer has replaced a file that this one has, its rows would show twice. */
  void requireRemovedFilesThere(long version, Supplier<Set<DataFile>> allCommitted) {
    if (!removed.isEmpty()
        && version != versionWithRemovedFiles
        && !allCommitted.get().containsAll(removed)) {
      throw Conflicts.lasting(stored);
    }
    versionWithRemovedFiles = version;
  }

  /**
   * Refuses to write over files that may be the replacements of some which the transaction has
   * read, since its new values may come from the old ones.
   */
  void requireSeen(List<DataFile> files, long version, Supplier<Set<DataFile>> allCommitted) {
    if (firstVersion == null || firstVersion == version) {
      return;
    }
    Set<DataFile> there = allCommitted.get();
    long oldestGone =
        seen.entrySet().stream()
            .filter(file -> !there.contains(file.getKey()))
            .mapToLong(Map.Entry::getValue)
            .min()
            .orElse(Long.MAX_VALUE);
    if (files.stream()
        .anyMatch(
            file -> !isStaged(file) && seen.getOrDefault(file, Long.MAX_VALUE) > oldestGone)) {
      throw Conflicts.lasting(stored);
    }
  }
}
