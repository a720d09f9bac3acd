package dev.tarn.command.partition;

import dev.tarn.api.Condition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Names;
import dev.tarn.setting.Settings;
import dev.tarn.storage.PathPolicy;
import dev.tarn.storage.Warehouse;
import dev.tarn.table.PartitionGuard;
import java.util.List;

/** Finds the tables whose partitions a statement may work on. */
public record PartitionedTables(
    Names names, Warehouse warehouse, PathPolicy paths, Settings settings) {
  PartitionedTable find(List<String> name, String action) {
    return find(name, action, Condition.NOT_A_PARTITIONED_TABLE);
  }

  PartitionedTable find(List<String> name, String action, Condition ifUnpartitioned) {
    TableDefinition table = names.table(name, action);
    if (!table.isPartitioned()) {
      throw ifUnpartitioned.error(
          action + " needs a partitioned table, and " + table.name().quoted() + " is not one.");
    }
    PartitionGuard.check(table, settings, action);
    return new PartitionedTable(table, warehouse, paths, settings);
  }
}
