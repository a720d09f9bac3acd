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
 * @param creation present if the table is new, or replaces one
 * @param files absent if the statement writes no rows
 */
public record TableCommit(
    TableDefinition table,
    Settings settings,
    @Nullable Long versionRead,
    @Nullable CreateMode creation,
    @Nullable FileChanges files,
    List<PartitionChange> partitions) {
  public static TableCommit of(TableDefinition table, Settings settings) {
    return new TableCommit(table, settings, null, null, null, List.of());
  }

  public TableCommit creating(CreateMode mode) {
    return new TableCommit(table, settings, versionRead, mode, files, partitions);
  }

  public TableCommit afterReading(@Nullable Long version) {
    return new TableCommit(table, settings, version, creation, files, partitions);
  }

  public TableCommit with(FileChanges changes) {
    return new TableCommit(table, settings, versionRead, creation, changes, partitions);
  }

  public TableCommit with(PartitionChange change) {
    return new TableCommit(
        table,
        settings,
        versionRead,
        creation,
        files,
        Stream.concat(partitions.stream(), Stream.of(change)).toList());
  }
}
