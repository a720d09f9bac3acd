package dev.tarn.storage.partition;

import dev.tarn.api.Condition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;

/**
 * Decides whether a table's partitions are those in the catalog, and so whether commands may work
 * on them.
 */
public final class PartitionGuard {
  private PartitionGuard() {}

  /**
   * Refuses an action, such as {@code SHOW PARTITIONS}, on a table whose partitions are just its
   * folders.
   */
  public static void check(TableDefinition table, Settings settings, String action) {
    String name = table.name().table();
    if (isManagementOff(table, settings)) {
      throw Condition.INVALID_OPERATION.error(
          action
              + " is not allowed on "
              + name
              + " since filesource partition management is disabled ("
              + Setting.MANAGE_FILESOURCE_PARTITIONS.key()
              + " = false). Set it to true.");
    } else if (table.isPartitioned() && !table.tracksPartitions()) {
      throw Condition.INVALID_OPERATION.error(
          action
              + " is not allowed on "
              + name
              + " since its partition metadata is not stored in the Hive metastore."
              + " To import this information into the metastore, run `msck repair table "
              + name
              + "`.");
    }
  }

  public static boolean usesCatalog(TableDefinition table, Settings settings) {
    return table.tracksPartitions() && !isManagementOff(table, settings);
  }

  private static boolean isManagementOff(TableDefinition table, Settings settings) {
    return !table.isHive() && !settings.isOn(Setting.MANAGE_FILESOURCE_PARTITIONS);
  }
}
