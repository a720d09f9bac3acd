package dev.tarn.table;

import static java.util.Objects.requireNonNull;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.ScanFile;
import dev.tarn.spi.Execution;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.storage.partition.PartitionFilter;
import dev.tarn.store.WorkFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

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
    List<TableCommit> resolved = new ArrayList<>();
    commits.forEach(commit -> resolved.add(withOverwrittenFiles(commit, resolved)));
    List<TableCommit> effective = transaction.add(resolved, execution);
    unfinished.clear();
    return effective;
  }

  @Override
  public void close() {
    unfinished.forEach(WorkFolder::discard);
  }

  /** Names the files that an overwrite replaces, so that later statements can leave them out. */
  private TableCommit withOverwrittenFiles(TableCommit commit, List<TableCommit> earlierBranches) {
    FileChanges files = requireNonNull(commit.files());
    if (!files.mode().overwrites() || !commit.table().isStored()) {
      return commit;
    }
    Table table = tables.of(commit.table());
    PartitionFilter replaced = table.overwrittenBy(files);
    List<ScanFile> committed = tables.snapshot(commit.table()).files(replaced).toList();
    tables.requireSeen(commit.table(), committed);
    Stream<ScanFile> staged =
        earlierBranches.stream()
            .filter(branch -> branch.table().id() == commit.table().id())
            .flatMap(branch -> requireNonNull(branch.files()).added().stream())
            .map(table::scanFile)
            .filter(file -> replaced.keeps(file.partitionValues()));
    return tables.dependent(
        commit.with(
            files.with(
                files.added(),
                Stream.concat(committed.stream(), staged).map(ScanFile::file).toList())));
  }
}
