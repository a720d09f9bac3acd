package dev.tarn.table;

import dev.tarn.catalog.PartitionTransform;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import java.util.List;
import java.util.Optional;

/** Reads the logs of Delta Lake and Iceberg tables for one connection. */
public interface Lakes {
  /** Returns a table with the columns that its log has now. Any other table stays as it is. */
  TableDefinition current(TableDefinition registered);

  /** Returns a table with the columns that it had at a past version, whose files it then reads. */
  TableDefinition asOf(TableDefinition table, AsOf past);

  /**
   * Returns the table, without its columns, that a name such as {@code delta.`/data/t`} stands for.
   */
  Optional<TableDefinition> atPath(List<String> name);

  TableDefinition atPath(String provider, String path);

  boolean hasLog(TableDefinition table);

  /**
   * Returns a table as its first commit will make it, or as a commit will that replaces all it has.
   */
  TableDefinition draft(
      TableDefinition declared,
      List<PartitionTransform> partitioning,
      boolean replaces,
      Settings settings);

  /** Opens a definition that one of the other methods has given. */
  Table open(TableDefinition table, Settings settings, Execution execution);

  /** Returns the newest commits first. */
  List<HistoryEntry> history(TableDefinition table, long limit);
}
