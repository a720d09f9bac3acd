package dev.tarn.storage.commit;

import dev.tarn.api.Condition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.setting.Settings;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one statement changes in one table.
 *
 * @param table as the statement saw it or wants to create it. One that is neither stored nor being
 *     created only describes a folder.
 * @param settings the statement's, which decide how folders spell partitions
 * @param log present if the changes go into a lake table's log
 * @param versionRead the table's counter when the statement read its rows, if it did
 * @param reads the parts of the table on whose rows the changes depend
 * @param creation present if the table is new, or replaces one
 * @param altered the table with the columns that it has afterwards, if those change
 * @param files absent if the statement writes no rows
 */
public record TableCommit(
    TableDefinition table,
    Settings settings,
    @Nullable LogWriter log,
    @Nullable Long versionRead,
    List<FilesRead> reads,
    @Nullable CreateMode creation,
    @Nullable TableDefinition altered,
    @Nullable FileChanges files,
    List<PartitionChange> partitions) {
  public static TableCommit of(TableDefinition table, Settings settings) {
    return logged(table, settings, null);
  }

  public static TableCommit logged(
      TableDefinition table, Settings settings, @Nullable LogWriter log) {
    return new TableCommit(table, settings, log, null, List.of(), null, null, null, List.of());
  }

  /** Refuses commits that could not be made visible at one moment. */
  public static void requireOneLog(List<TableCommit> commits) {
    for (TableCommit lake :
        commits.stream().filter(commit -> commit.table.isLake()).limit(1).toList()) {
      for (TableCommit other : commits) {
        if (!other.table.isLake() || !other.table.key().equals(lake.table.key())) {
          throw Condition.NOT_SUPPORTED.error(
              "One transaction cannot %s both %s and %s, since the log of a lake table commits only that table. Commit in between."
                  .formatted(
                      lake.isCheck() || other.isCheck() ? "be SERIALIZABLE over" : "write",
                      lake.table.name().quoted(),
                      other.table.name().quoted()));
        }
      }
    }
  }

  /** Returns whether the commit only demands that the table is as it was read. */
  public boolean isCheck() {
    return log == null
        && creation == null
        && altered == null
        && files == null
        && partitions.isEmpty();
  }

  public TableCommit on(TableDefinition stored) {
    return new TableCommit(
        stored, settings, log, versionRead, reads, creation, altered, files, partitions);
  }

  public TableCommit creating(CreateMode mode) {
    return new TableCommit(
        table, settings, log, versionRead, reads, mode, altered, files, partitions);
  }

  public TableCommit altering(TableDefinition wider) {
    return new TableCommit(
        table, settings, log, versionRead, reads, creation, wider, files, partitions);
  }

  public TableCommit afterReading(@Nullable Long version) {
    return new TableCommit(
        table, settings, log, version, reads, creation, altered, files, partitions);
  }

  public TableCommit dependingOn(List<FilesRead> parts) {
    return new TableCommit(
        table, settings, log, versionRead, parts, creation, altered, files, partitions);
  }

  public TableCommit with(FileChanges changes) {
    return new TableCommit(
        table, settings, log, versionRead, reads, creation, altered, changes, partitions);
  }

  public TableCommit with(PartitionChange change) {
    return new TableCommit(
        table,
        settings,
        log,
        versionRead,
        reads,
        creation,
        altered,
        files,
        Stream.concat(partitions.stream(), Stream.of(change)).toList());
  }
}
