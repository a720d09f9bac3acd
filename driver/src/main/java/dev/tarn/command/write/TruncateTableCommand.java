package dev.tarn.command.write;

import dev.tarn.api.Condition;
import dev.tarn.api.TableType;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.statement.TruncateTable;
import dev.tarn.setting.Settings;
import dev.tarn.storage.commit.PartitionChange;
import dev.tarn.storage.partition.PartitionGuard;
import dev.tarn.table.PartitionSpec;
import dev.tarn.table.Tables;

/** TRUNCATE TABLE. */
public record TruncateTableCommand(
    TruncateTable statement, Names names, Tables files, RowCache cache, Settings settings)
    implements Change {
  @Override
  public void apply() {
    TableDefinition table = names.table(statement.name(), "TRUNCATE TABLE");
    PartitionSpec spec = PartitionSpec.of(table, statement.partition(), settings);
    if (table.kind() == TableType.EXTERNAL) {
      throw Condition.CANNOT_TRUNCATE_EXTERNAL_TABLE.error(
          "The files of the external table "
              + table.name().quoted()
              + " are not Tarn's to remove. Use INSERT OVERWRITE.");
    } else if (!statement.partition().isEmpty()) {
      PartitionGuard.check(table, settings, "TRUNCATE TABLE ... PARTITION");
    }
    files.change(table, new PartitionChange.Truncate(spec.selector()));
    cache.invalidate(table.location());
  }
}
