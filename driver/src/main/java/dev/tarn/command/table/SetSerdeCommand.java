package dev.tarn.command.table;

import static java.util.Objects.requireNonNull;

import dev.tarn.api.Condition;
import dev.tarn.catalog.StorageDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.parser.statement.SetSerde;
import dev.tarn.storage.folder.TableOperations;
import dev.tarn.table.Capability;
import dev.tarn.table.Tables;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Changes a Hive table's serde, or any table's options. */
public record SetSerdeCommand(
    SetSerde statement, Names names, TableOperations operations, Tables files, TableRules rules)
    implements Change {
  /** The serde properties that say how a line of text is read. */
  private static final Pattern TEXT_LAYOUT =
      Pattern.compile("(?i).*\\.delim|serialization\\..*|(separator|quote|escape)Char");

  @Override
  public void apply() {
    TableDefinition table = names.table(statement.name(), "ALTER TABLE SET SERDEPROPERTIES");
    rules.require(table, Capability.SET_OPTIONS);
    if (statement.partition().isEmpty()) {
      operations.alter(table.name(), current -> changed(current));
      return;
    }
    rules.require(table, Capability.SET_PARTITION_SERDE);
    throw Condition.NOT_SUPPORTED.error(
        "All partitions of "
            + table.name().quoted()
            + " are read with the table's serde and its properties. Set those, or make another"
            + " table.");
  }

  private TableDefinition changed(TableDefinition table) {
    StorageDefinition storage = table.requireStorage();
    if (statement.serde() != null) {
      rules.require(table, Capability.SET_SERDE);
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
    rules.checkFormat(changed);
    if (table.isHive()
        && table.isPartitioned()
        && readsDifferently(table.requireStorage(), storage)
        && files.refreshed().of(table).sizeInBytes(null) > 0) {
      throw Condition.NOT_SUPPORTED.error(
          "In Hive the partitions of "
              + table.name().quoted()
              + " would keep their old serde and delimiters, but Tarn reads all of a table's"
              + " partitions alike. Drop the partitions first, or make another table.");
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
