package dev.tarn.command.table;

import static java.util.Objects.requireNonNull;

import dev.tarn.api.Condition;
import dev.tarn.catalog.StorageDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.CommandContext;
import dev.tarn.command.ProviderRules;
import dev.tarn.parser.statement.SetSerde;
import java.util.Map;

/** Changes a Hive table's serde, or the options of a table or of one Hive partition. */
public record SetSerdeCommand(SetSerde statement) implements Change {
  @Override
  public void apply(CommandContext context) {
    TableDefinition table =
        context.names().table(statement.name(), "ALTER TABLE SET SERDEPROPERTIES");
    if (statement.partition().isEmpty()) {
      context.warehouse().alterTable(table.name(), current -> changed(current, context));
      return;
    }
    ProviderRules.checkPartitionSerde(table);
    throw Condition.NOT_SUPPORTED.error(
        "All partitions of "
            + table.name().quoted()
            + " are read with the table's serde and its properties. Set those, or make another table.");
  }

  private TableDefinition changed(TableDefinition table, CommandContext context) {
    StorageDefinition storage = table.requireStorage();
    if (statement.serde() != null) {
      ProviderRules.checkSetSerde(table);
      StorageDefinition.HiveClasses hive = requireNonNull(storage.hive());
      storage =
          storage.withHive(
              new StorageDefinition.HiveClasses(
                  statement.serde(), hive.inputFormat(), hive.outputFormat()));
    }
    for (Map.Entry<String, String> option : statement.properties().entrySet()) {
      storage =
          storage.withOptions(
              TableProperties.withOption(storage.options(), option.getKey(), option.getValue()));
    }
    TableDefinition changed = table.toBuilder().storage(storage).build();
    HiveAvroSchema.checkUnchanged(table, changed);
    TableRules.checkFormat(changed, context);
    return changed;
  }
}
