package dev.tarn.parser.statement;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where an INSERT puts its rows. */
public sealed interface Destination {
  /**
   * A table.
   *
   * @param staticPartition the partition columns that the statement gives a value
   * @param dynamicColumns the partition columns that it names without one
   * @param columns the column list, or none
   * @param options those of the WITH clause
   */
  record IntoTable(
      List<String> name,
      boolean overwrite,
      Map<String, @Nullable String> staticPartition,
      List<String> dynamicColumns,
      boolean ifPartitionNotExists,
      List<String> columns,
      boolean byName,
      Map<String, String> options)
      implements Destination {}

  /** A folder, whose contents are replaced. The clause names a format. */
  record IntoDirectory(StorageClause storage) implements Destination {}
}
