package dev.tarn.command.partition;

import dev.tarn.api.Condition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.parser.statement.RepairTable;
import dev.tarn.storage.commit.PartitionChange;
import dev.tarn.table.Capability;
import dev.tarn.table.Tables;

/** MSCK REPAIR TABLE and ALTER TABLE RECOVER PARTITIONS. */
public record RepairTableCommand(RepairTable statement, Names names, Tables files)
    implements Change {
  @Override
  public void apply() {
    TableDefinition table = names.table(statement.name(), "MSCK REPAIR TABLE");
    files.of(table).require(Capability.REPAIR);
    if (!table.isPartitioned()) {
      throw Condition.NOT_A_PARTITIONED_TABLE.error(
          "The table "
              + table.name().quoted()
              + " has no partition columns, so it has no partitions to repair.");
    }
    files.change(table, new PartitionChange.Repair(statement.add(), statement.drop()));
  }
}
