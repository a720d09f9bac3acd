package dev.tarn.lake;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.storage.commit.Conflicts;
import dev.tarn.storage.commit.LogEntry;
import dev.tarn.storage.commit.LogWriter;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.store.DataFile;
import dev.tarn.store.Location;
import dev.tarn.store.WorkFolder;
import dev.tarn.table.Verb;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One statement's write to a log. The first of a transaction makes the entry for them all. */
record LogCommit(TableLog log, Verb verb, NewFiles newFiles) implements LogWriter {
  @Override
  public Location folder() {
    return log.folder();
  }

  @Override
  public boolean isNeedless(List<TableCommit> commits) {
    return !rulesAfter(commits).isDraft()
        && removed(commits).isEmpty()
        && commits.stream().flatMap(LogCommit::added).findAny().isEmpty();
  }

  @Override
  public void requireAllowed(List<TableCommit> commits) {
    for (TableCommit commit : commits) {
      if (commit.log() instanceof LogCommit own
          && own.verb == Verb.MERGE
          && !removed(List.of(commit)).isEmpty()) {
        own.newFiles.version().requireWritable(Verb.MERGE);
      }
    }
  }

  @Override
  public Location folderOf(AddedFile file) {
    return newFiles.folderOf(file);
  }

  @Override
  public LogEntry prepare(List<TableCommit> commits, WorkFolder staging) {
    TableCommit first = commits.get(0);
    LogVersion newest = log.newest().orElse(null);
    commits.forEach(commit -> requireNoConflict(commit, newest));
    List<DataFile> removed =
        verb == Verb.CREATE && newest != null
            ? newest.files(first.settings()).all().stream().map(LoggedFile::file).toList()
            : removed(commits);
    List<LogChange.NewFile> added =
        commits.stream()
            .flatMap(commit -> added(commit).map(file -> writerOf(commit).newFiles.describe(file)))
            .toList();
    List<Verb> verbs =
        commits.stream()
            .filter(commit -> !commit.isCheck())
            .map(commit -> writerOf(commit).verb)
            .distinct()
            .toList();
    boolean isBlind =
        removed.isEmpty() && commits.stream().allMatch(commit -> commit.reads().isEmpty());
    LogChange change =
        new LogChange(
            newest,
            verbs.size() == 1 ? verb : Verb.MERGE,
            added,
            removed,
            isBlind,
            first.settings());
    return LibraryErrors.reading(log.location(), () -> rulesAfter(commits).entry(change, staging));
  }

  @Override
  public void writeHints(LogEntry entry, WorkFolder staging) {
    log.writeHints(entry, staging);
  }

  private void requireNoConflict(TableCommit commit, @Nullable LogVersion newest) {
    LogVersion planned = (commit.isCheck() ? this : writerOf(commit)).newFiles.version();
    boolean holds =
        newest == null
            ? planned.version() == LogVersion.NONE
            : planned.version() != LogVersion.NONE
                && planned.startsFromRulesOf(newest)
                && hasRowsAsRead(commit, planned, newest);
    if (!holds) {
      throw Conflicts.written(commit.table());
    }
  }

  private boolean hasRowsAsRead(TableCommit commit, LogVersion planned, LogVersion newest) {
    Long read = commit.versionRead();
    if (commit.isCheck() || verb == Verb.CREATE) {
      return read == null || read == newest.version();
    } else if (verb == Verb.ALTER) {
      // A new NOT NULL was checked against the rows.
      return planned.version() == newest.version();
    }
    List<DataFile> removed = removed(List.of(commit));
    if (removed.isEmpty() && commit.reads().isEmpty()) {
      return true;
    }
    FileIndex<?> now = newest.files(commit.settings());
    return removed.stream().allMatch(file -> now.find(file).isPresent())
        && commit.reads().stream()
            .allMatch(
                part ->
                    now.passing(part.filter())
                        .allMatch(file -> part.files().contains(file.file())));
  }

  private LogVersion rulesAfter(List<TableCommit> commits) {
    for (TableCommit commit : Lists.reverse(commits)) {
      if (commit.altered() != null) {
        return LakeTable.versionOf(commit.altered(), commit.settings());
      }
    }
    return newFiles.version();
  }

  private static LogCommit writerOf(TableCommit commit) {
    return (LogCommit) requireNonNull(commit.log());
  }

  private static Stream<AddedFile> added(TableCommit commit) {
    return Stream.ofNullable(commit.files())
        .flatMap(files -> files.added().stream())
        .filter(file -> file.rows() > 0);
  }

  private static List<DataFile> removed(List<TableCommit> commits) {
    return commits.stream()
        .flatMap(commit -> Stream.ofNullable(commit.files()))
        .flatMap(files -> files.removed().stream())
        .distinct()
        .toList();
  }
}
