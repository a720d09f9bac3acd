package dev.tarn.command.partition;

import dev.tarn.api.Condition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.CommandContext;
import dev.tarn.parser.statement.RepairTable;
import java.util.List;

/** MSCK REPAIR TABLE and ALTER TABLE RECOVER PARTITIONS. */
public record RepairTableCommand(RepairTable statement) implements Change {
  @Override
  public void apply(CommandContext context) {
    TableDefinition table = context.names().table(statement.name(), "MSCK REPAIR TABLE");
    if (!table.isPartitioned()) {
      throw Condition.NOT_A_PARTITIONED_TABLE.error(
          "The table "
              + table.name().quoted()
              + " has no partition columns, so it has no partitions to repair.");
    }
    // A table that starts to track its partitions must not lose sight of any.
    boolean adds = statement.add() || !table.tracksPartitions();
    context
        .warehouse()
        .partitions()
        .repair(
            table, adds ? context.files().partitionFolders(table) : List.of(), statement.drop());
  }
}
