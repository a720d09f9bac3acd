package dev.tarn.table;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.spi.Execution;
import dev.tarn.storage.commit.Publication;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.store.WorkFolder;
import java.util.List;

/** A write that is a transaction of its own. */
public record ImmediateWrite(Publication publication, Tables tables, Execution execution)
    implements StatementWrite {
  @Override
  public WorkFolder stage(TableDefinition table) {
    return publication.stage(table);
  }

  /**
   * Throws what the commit would, before any rows are computed. Returns whether it has anything to
   * do.
   */
  public boolean rehearse(TableCommit commit) {
    return publication.rehearse(commit, execution);
  }

  @Override
  public List<TableCommit> finish(List<TableCommit> commits) {
    return publication.publish(
        Overwrites.resolve(commits, tables, TableDefinition::isLake), execution);
  }

  @Override
  public void close() {
    publication.close();
  }
}
