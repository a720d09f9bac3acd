package dev.tarn.storage.listing;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import java.util.Map;

/**
 * The rule for folders inside a table's folder, or a partition's. Readers and overwrites share it.
 */
public final class Subfolders {
  private Subfolders() {}

  /** Returns whether the table's rows are the files at every depth. */
  public static boolean areRead(TableDefinition table, Settings settings) {
    return (table.isHive() && settings.isOn(Setting.HIVE_RECURSIVE_INPUT))
        || isAsked(table.requireStorage().options())
        || (table.isHive() && isAsked(table.properties()));
  }

  private static boolean isAsked(Map<String, String> options) {
    return options.entrySet().stream()
        .anyMatch(
            option ->
                option.getKey().equalsIgnoreCase("recursiveFileLookup")
                    && Boolean.parseBoolean(option.getValue().strip()));
  }
}
