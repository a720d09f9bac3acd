package dev.tarn.command.write;

import dev.tarn.api.TableType;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.statement.TruncateTable;
import dev.tarn.setting.Settings;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.PartitionChange;
import dev.tarn.storage.partition.PartitionGuard;
import dev.tarn.table.Capability;
import dev.tarn.table.PartitionSpec;
import dev.tarn.table.Table;
import dev.tarn.table.Tables;
import dev.tarn.table.Verb;
import java.util.List;

/** TRUNCATE TABLE. */
public record TruncateTableCommand(
    TruncateTable statement, Names names, Tables files, RowCache cache, Settings settings)
    implements Change {
  @Override
  public void apply() {
    TableDefinition table = names.table(statement.name(), "TRUNCATE TABLE");
    Table target = files.of(table);
    if (target.can(Capability.KEEP_OLD_FILES)) {
      if (!statement.partition().isEmpty()) {
        target.require(Capability.MANAGE_PARTITIONS);
      }
      files.commit(
          target
              .beginWrite(Verb.DELETE_FILES)
              .with(FileChanges.of(List.of(), FileChanges.Mode.OVERWRITE, List.of())));
    } else {
      PartitionSpec spec = PartitionSpec.of(table, statement.partition(), settings);
      if (table.kind() == TableType.EXTERNAL) {
        target.require(Capability.KEEP_OLD_FILES);
      } else if (!statement.partition().isEmpty()) {
        PartitionGuard.check(table, settings, "TRUNCATE TABLE ... PARTITION");
      }
      files.change(table, new PartitionChange.Truncate(spec.selector()));
    }
    cache.invalidate(table.location());
  }
}
