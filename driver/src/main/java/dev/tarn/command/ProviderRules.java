package dev.tarn.command;

import dev.tarn.api.Condition;
import dev.tarn.catalog.StorageDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.registry.Formats;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import java.util.Set;

/**
 * The one place that says which statements apply to Hive tables, and which to data source tables.
 */
public final class ProviderRules {
  /** The data sources whose files can be read with columns that they were not written with. */
  private static final Set<String> EVOLVING = Set.of("csv", "json", "parquet", "orc");

  private ProviderRules() {}

  public static void checkCreate(StorageDefinition storage, Settings settings) {
    if (storage.hive() != null && !settings.is(Setting.CATALOG_IMPLEMENTATION, "hive")) {
      throw Condition.NOT_SUPPORTED_COMMAND_WITHOUT_HIVE_SUPPORT.error(
          "A Hive table needs Hive support, which "
              + Setting.CATALOG_IMPLEMENTATION.key()
              + " has turned off. Set that to hive, or name a data source with USING.");
    }
  }

  public static void checkAddColumns(TableDefinition table) {
    if (!evolves(table)) {
      throw Condition.INVALID_OPERATION.error(
          "ALTER ADD COLUMNS does not support datasource table with type "
              + table.requireStorage().provider()
              + ". You must drop and re-create the table for adding the new columns. Tables: "
              + table.name().quoted()
              + ".");
    }
  }

  /** Checks a statement that renames, drops, moves or widens a column. */
  public static void checkReshapeColumns(TableDefinition table) {
    if (!evolves(table)) {
      throw Condition.UNSUPPORTED_FEATURE.error(
          "The columns of "
              + describe(table)
              + " cannot be renamed, dropped, moved or widened. Create the table again.");
    }
  }

  public static void checkDefaults(TableDefinition table) {
    if (!evolves(table)) {
      throw Condition.DEFAULT_UNSUPPORTED.error(
          "The columns of "
              + describe(table)
              + " cannot have defaults. Use CSV, JSON, Parquet, ORC or a Hive table.");
    }
  }

  public static void checkSetSerde(TableDefinition table) {
    requireHive(
        table,
        Condition.UNSUPPORTED_FEATURE,
        "SET SERDE",
        "Use SET SERDEPROPERTIES to change its options.");
  }

  public static void checkPartitionSerde(TableDefinition table) {
    requireHive(
        table,
        Condition.INVALID_OPERATION,
        "SET SERDEPROPERTIES for one partition",
        "Set them for the whole table.");
  }

  public static void checkLoadData(TableDefinition table) {
    requireHive(
        table, Condition.INVALID_OPERATION, "LOAD DATA", "Use INSERT with a query on the path.");
  }

  public static void checkShowAsSerde(TableDefinition table) {
    requireHive(
        table,
        Condition.UNSUPPORTED_SHOW_CREATE_TABLE,
        "SHOW CREATE TABLE AS SERDE",
        "Leave out AS SERDE.");
  }

  private static void requireHive(
      TableDefinition table, Condition condition, String statement, String remedy) {
    if (!table.isHive()) {
      throw condition.error(
          statement + " applies to Hive tables, and not to " + describe(table) + ". " + remedy);
    }
  }

  private static boolean evolves(TableDefinition table) {
    return table.isHive()
        || Formats.shortName(table.requireStorage().provider())
            .filter(EVOLVING::contains)
            .isPresent();
  }

  private static String describe(TableDefinition table) {
    return "the " + table.requireStorage().provider() + " table " + table.name().quoted();
  }
}
