package dev.tarn.lake;

import dev.tarn.catalog.PartitionTransform;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.setting.Settings;
import dev.tarn.storage.commit.LogEntry;
import dev.tarn.store.Location;
import dev.tarn.store.WorkFolder;
import dev.tarn.table.AsOf;
import dev.tarn.table.HistoryEntry;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The log in one folder. It keeps its newest version, and any thread may use it. */
public interface TableLog {
  Location location();

  /** Returns the folder of the entries. */
  Location folder();

  /** Looks at the folder, and returns nothing if it has no log. */
  Optional<LogVersion> newest();

  LogVersion at(AsOf past);

  /** Returns the newest commits first. */
  List<HistoryEntry> history(long limit);

  /**
   * Returns the version that a first commit will make.
   *
   * @param replaced the version whose columns and rows all go, if there is one
   */
  LogVersion draft(
      TableDefinition declared,
      List<PartitionTransform> partitioning,
      @Nullable LogVersion replaced,
      Settings settings);

  void writeHints(LogEntry entry, WorkFolder staging);
}
