package dev.tarn.command.partition;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.setting.Settings;
import dev.tarn.storage.PartitionSelector;
import dev.tarn.storage.Partitions;
import dev.tarn.storage.PathPolicy;
import dev.tarn.storage.Warehouse;
import dev.tarn.table.PartitionSpec;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table whose partitions a statement may work on. */
record PartitionedTable(
    TableDefinition definition, Warehouse warehouse, PathPolicy paths, Settings settings) {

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
  Path location(String text) {
    return paths.resolve(text, definition.location());
  }

  Partitions partitions() {
    return warehouse.partitions();
  }
}
