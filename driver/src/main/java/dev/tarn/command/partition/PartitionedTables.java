package dev.tarn.command.partition;

import dev.tarn.api.Condition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Names;
import dev.tarn.setting.Settings;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.partition.PartitionGuard;
import dev.tarn.table.Capability;
import dev.tarn.table.Tables;
import java.util.List;

/** Finds the tables whose partitions a statement may work on. */
public record PartitionedTables(Names names, Warehouse warehouse, Tables files, Settings settings) {
  PartitionedTable find(List<String> name, String action) {
    return find(name, action, Condition.NOT_A_PARTITIONED_TABLE);
  }

  PartitionedTable find(List<String> name, String action, Condition ifUnpartitioned) {
    TableDefinition table = names.table(name, action);
    files.of(table).require(Capability.MANAGE_PARTITIONS);
    if (!table.isPartitioned()) {
      throw ifUnpartitioned.error(
          action + " needs a partitioned table, and " + table.name().quoted() + " is not one.");
    }
    PartitionGuard.check(table, settings, action);
    return new PartitionedTable(table, warehouse, files, settings);
  }
}
