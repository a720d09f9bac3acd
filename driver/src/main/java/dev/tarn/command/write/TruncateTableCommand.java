package dev.tarn.command.write;

import dev.tarn.api.Condition;
import dev.tarn.api.TableType;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.CommandContext;
import dev.tarn.parser.statement.TruncateTable;
import dev.tarn.table.PartitionGuard;
import dev.tarn.table.PartitionSpec;

/** TRUNCATE TABLE. */
public record TruncateTableCommand(TruncateTable statement) implements Change {
  @Override
  public void apply(CommandContext context) {
    TableDefinition table = context.names().table(statement.name(), "TRUNCATE TABLE");
    PartitionSpec spec = PartitionSpec.of(table, statement.partition(), context.settings());
    if (table.kind() == TableType.EXTERNAL) {
      throw Condition.CANNOT_TRUNCATE_EXTERNAL_TABLE.error(
          "The files of the external table "
              + table.name().quoted()
              + " are not Tarn's to remove. Use INSERT OVERWRITE.");
    } else if (!statement.partition().isEmpty()) {
      PartitionGuard.check(table, context.settings(), "TRUNCATE TABLE ... PARTITION");
    }
    context.warehouse().partitions().truncate(table, spec.selector());
    context.state().cache().invalidate(table.location());
  }
}
