package dev.tarn.storage.folder;

import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.storage.commit.Conflicts;
import dev.tarn.storage.commit.FilesRead;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.storage.journal.Change;
import dev.tarn.storage.partition.PartitionValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses a commit whose table has been written, in a way that matters, since it was read. */
final class ReadValidation {
  private final Change change;

  ReadValidation(Change change) {
    this.change = change;
  }

  void requireUnwritten(TableCommit commit, TableDefinition table) {
    if (isWritten(commit, table)) {
      throw Conflicts.written(table);
    }
  }

  /** Refuses a commit if a file has appeared where its conditions looked. */
  void requireNoNewFiles(TableCommit commit, TableEdit edit) {
    if (commit.reads().isEmpty() || !isWritten(commit, edit.table())) {
      return;
    }
    PartitionValues codec = PartitionValues.of(edit.table(), commit.settings());
    List<PartitionDefinition> partitions = edit.committedPartitions();
    change.lookAhead(
        partitions.stream()
            .filter(
                partition ->
                    commit.reads().stream()
                        .anyMatch(
                            read ->
                                read.filter()
                                    .keeps(codec.parse(partition.values(), partition.location()))))
            .map(PartitionDefinition::location));
    for (PartitionDefinition partition : partitions) {
      List<@Nullable Object> values = codec.parse(partition.values(), partition.location());
      List<FilesRead> reads =
          commit.reads().stream().filter(read -> read.filter().keeps(values)).toList();
      if (!reads.isEmpty()
          && edit.committedFiles(partition.location())
              .anyMatch(file -> reads.stream().anyMatch(read -> !read.files().contains(file)))) {
        throw Conflicts.written(edit.table());
      }
    }
  }

  private boolean isWritten(TableCommit commit, TableDefinition table) {
    Long read = commit.versionRead();
    return read != null
        && !read.equals(change.read(catalog -> catalog.tables().filesVersion(table)));
  }
}
