package dev.tarn.table;

import dev.tarn.catalog.StorageDefinition;
import dev.tarn.format.Format;
import dev.tarn.format.FormatContext;
import dev.tarn.format.registry.Formats;
import dev.tarn.format.registry.HiveStorage;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds a table's format, and what the format needs to know of the table. */
public final class TableFormats {
  private TableFormats() {}

  public static Format of(StorageDefinition storage) {
    StorageDefinition.HiveClasses hive = storage.hive();
    return hive == null
        ? Formats.dataSource(
            StorageDefinition.isLake(storage.provider()) ? "parquet" : storage.provider())
        : Formats.hive(new HiveStorage(hive.serde(), hive.inputFormat(), hive.outputFormat()));
  }

  /** A Hive format reads the table's properties as well as its serde's, and the table's win. */
  public static FormatContext context(
      StorageDefinition storage,
      Map<String, String> properties,
      Settings settings,
      Execution execution) {
    Map<String, String> options = new LinkedHashMap<>(storage.options());
    if (storage.hive() != null) {
      options.putAll(properties);
    }
    return new FormatContext(options, settings, execution);
  }

  /**
   * Returns whether Spark handles the table with Hive's own reader and writer, whose rules differ a
   * little.
   */
  public static boolean usesHiveCode(StorageDefinition storage) {
    StorageDefinition.HiveClasses hive = storage.hive();
    return hive != null
        && !hive.serde().equals(HiveStorage.PARQUET.serde())
        && !hive.serde().equals(HiveStorage.ORC.serde());
  }
}
