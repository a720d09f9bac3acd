package dev.tarn.table;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.spi.Execution;
import dev.tarn.storage.commit.Publication;
import dev.tarn.storage.commit.Publisher;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.store.WorkFolder;
import java.util.ArrayList;
import java.util.List;

/** Commits that become visible together. Closing it discards those that have not. */
public final class Transaction implements AutoCloseable {
  private final Publication publication;
  private final List<TableCommit> commits = new ArrayList<>();

  Transaction(Publisher publisher) {
    publication = publisher.begin();
  }

  /** Returns an empty folder for a table's new files. */
  public WorkFolder stage(TableDefinition table) {
    return publication.stage(table);
  }

  /**
   * Throws what the commit would, before any rows are computed. Returns whether it has anything to
   * do.
   */
  public boolean rehearse(TableCommit commit, Execution execution) {
    return publication.rehearse(commit, execution);
  }

  public void add(TableCommit commit) {
    commits.add(commit);
  }

  /** Returns the commits that had something to do. */
  public List<TableCommit> commit(Execution execution) {
    return publication.publish(commits, execution);
  }

  @Override
  public void close() {
    publication.close();
  }
}
