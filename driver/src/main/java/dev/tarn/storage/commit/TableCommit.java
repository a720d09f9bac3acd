package dev.tarn.storage.commit;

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
 * @param versionRead the table's counter when the statement read its rows, if it did
 * @param reads the parts of the table on whose rows the changes depend
 * @param creation present if the table is new, or replaces one
 * @param altered the table with the columns that it has afterwards, if those change
 * @param files absent if the statement writes no rows
 */
public record TableCommit(
    TableDefinition table,
    Settings settings,
    @Nullable Long versionRead,
    List<FilesRead> reads,
    @Nullable CreateMode creation,
    @Nullable TableDefinition altered,
    @Nullable FileChanges files,
    List<PartitionChange> partitions) {
  public static TableCommit of(TableDefinition table, Settings settings) {
    return new TableCommit(table, settings, null, List.of(), null, null, null, List.of());
  }

  /** Returns whether the commit only demands that the table is as it was read. */
  public boolean isCheck() {
    return creation == null && altered == null && files == null && partitions.isEmpty();
  }

  public TableCommit on(TableDefinition stored) {
    return new TableCommit(
        stored, settings, versionRead, reads, creation, altered, files, partitions);
  }

  public TableCommit creating(CreateMode mode) {
    return new TableCommit(table, settings, versionRead, reads, mode, altered, files, partitions);
  }

  public TableCommit altering(TableDefinition wider) {
    return new TableCommit(table, settings, versionRead, reads, creation, wider, files, partitions);
  }

  public TableCommit afterReading(@Nullable Long version) {
    return new TableCommit(table, settings, version, reads, creation, altered, files, partitions);
  }

  public TableCommit dependingOn(List<FilesRead> parts) {
    return new TableCommit(
        table, settings, versionRead, parts, creation, altered, files, partitions);
  }

  public TableCommit with(FileChanges changes) {
    return new TableCommit(
        table, settings, versionRead, reads, creation, altered, changes, partitions);
  }

  public TableCommit with(PartitionChange change) {
    return new TableCommit(
        table,
        settings,
        versionRead,
        reads,
        creation,
        altered,
        files,
        Stream.concat(partitions.stream(), Stream.of(change)).toList());
  }
}
