package dev.tarn.storage.folder;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.spi.Execution;
import dev.tarn.storage.commit.Publication;
import dev.tarn.storage.commit.Publisher;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.storage.journal.Change;
import dev.tarn.storage.journal.Coordinator;
import dev.tarn.storage.journal.FileOperation;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.store.DataFile;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import dev.tarn.store.StagingFolders;
import dev.tarn.store.WorkFolder;
import java.util.List;

/**
 * Publishes commits under one journal: on a disk by renames, in a bucket by marks, and to a lake
 * table by a last entry in its log.
 */
public final class JournalPublisher implements Publisher {
  private final Coordinator coordinator;
  private final PathPolicy policy;

  public JournalPublisher(Coordinator coordinator, PathPolicy policy) {
    this.coordinator = coordinator;
    this.policy = policy;
  }

  @Override
  public Publication begin() {
    return new Journaled(coordinator.begin());
  }

  @Override
  public void recover() {
    coordinator.recover();
  }

  private final class Journaled implements Publication {
    private final FileOperation operation;

    Journaled(FileOperation operation) {
      this.operation = operation;
    }

    @Override
    public WorkFolder stage(TableDefinition table) {
      FileTree files = coordinator.files();
      Location home = Ownership.homeOf(table, files, coordinator.metastore().paths().root());
      if (table.location().isLocal()) {
        policy.recheck(home);
      }
      return new WorkFolder(files, operation.newWorkFolder(home), operation.id());
    }

    @Override
    public void discard(DataFile staged) {
      coordinator.files().deleteFile(staged.location());
    }

    @Override
    public boolean rehearse(TableCommit commit, Execution execution) {
      return operation.rehearse(
          execution, change -> !plan(change, List.of(commit), execution).effective().isEmpty());
    }

    @Override
    public List<TableCommit> publish(List<TableCommit> commits, Execution execution) {
      for (TableCommit commit : commits) {
        if (commit.files() != null) {
          operation.sync(
              commit.files().added().stream().map(added -> added.file().location()).toList());
        }
      }
      return operation.commit(execution, change -> plan(change, commits, execution)::store);
    }

    @Override
    public void close() {
      operation.close();
    }

    private CommitPlan plan(Change change, List<TableCommit> commits, Execution execution) {
      CommitPlan plan =
          new CommitPlan(change, new FileListing(policy.over(change.files()), execution));
      plan.addAll(commits);
      change.changedFolders().stream()
          .filter(folder -> !StagingFolders.isStaging(folder))
          .forEach(policy::recheck);
      return plan;
    }
  }
}
