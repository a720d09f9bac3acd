package dev.tarn.command.partition;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.setting.Settings;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.commit.PartitionChange;
import dev.tarn.storage.partition.PartitionSelector;
import dev.tarn.store.Location;
import dev.tarn.table.PartitionSpec;
import dev.tarn.table.Tables;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table whose partitions a statement may work on. */
record PartitionedTable(
    TableDefinition definition, Warehouse warehouse, Tables files, Settings settings) {

  PartitionSpec spec(Map<String, @Nullable String> clause) {
    return PartitionSpec.of(definition, clause, settings);
  }

  /** Returns the selector of a clause that must name one partition. */
  PartitionSelector one(Map<String, @Nullable String> clause) {
    PartitionSpec spec = spec(clause);
    spec.fullKey();
    return spec.selector();
  }

  /** A relative location starts in the table's folder. */
  Location location(String text) {
    return warehouse.paths().resolve(text, definition.location());
  }

  void change(PartitionChange change) {
    files.change(definition, change);
  }
}
