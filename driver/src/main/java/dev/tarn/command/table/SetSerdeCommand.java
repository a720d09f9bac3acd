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
import java.util.Objects;
import java.util.regex.Pattern;

/** Changes a Hive table's serde, or any table's options. */
public record SetSerdeCommand(SetSerde statement) implements Change {
  /** The serde properties that say how a line of text is read. */
  private static final Pattern TEXT_LAYOUT =
      Pattern.compile("(?i).*\\.delim|serialization\\..*|(separator|quote|escape)Char");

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
    if (table.isHive()
        && table.isPartitioned()
        && readsDifferently(table.requireStorage(), storage)
        && context.refreshed().files().sizeInBytes(table, null) > 0) {
      throw Condition.NOT_SUPPORTED.error(
          "In Hive the partitions of "
              + table.name().quoted()
              + " would keep their old serde and delimiters, but Tarn reads all of a table's partitions alike. Drop the partitions first, or make another table.");
    }
    return changed;
  }

  private static boolean readsDifferently(StorageDefinition before, StorageDefinition after) {
    return !Objects.equals(before.hive(), after.hive())
        || after.options().entrySet().stream()
            .anyMatch(
                option ->
                    TEXT_LAYOUT.matcher(option.getKey()).matches()
                        && !option.getValue().equals(before.options().get(option.getKey())));
  }
}
