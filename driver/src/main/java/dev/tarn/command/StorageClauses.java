package dev.tarn.command;

import static java.util.Objects.requireNonNull;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.StorageDefinition;
import dev.tarn.format.registry.HiveStorage;
import dev.tarn.parser.statement.StorageClause;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.store.Location;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Works out the provider, the options and the path that a statement's clauses add up to. */
public final class StorageClauses {
  private static final String HIVE = "hive";

  /** The options of USING hive that stand for the parts of ROW FORMAT DELIMITED. */
  private static final Map<String, String> DELIMITER_OPTIONS =
      new TreeMap<>(
          Map.of(
              "fieldDelim",
              "field.delim",
              "escapeDelim",
              "escape.delim",
              "collectionDelim",
              "colelction.delim",
              "mapkeyDelim",
              "mapkey.delim",
              "lineDelim",
              "line.delim"));

  private StorageClauses() {}

  /**
   * A format, and the place if one was named.
   *
   * @param location the LOCATION or the {@code path} option, as it was written
   */
  public record Resolved(
      String provider,
      @Nullable String location,
      Map<String, String> options,
      StorageDefinition.@Nullable HiveClasses hive) {
    public StorageDefinition at(Location folder) {
      return new StorageDefinition(provider, folder, options, hive);
    }
  }

  public static Resolved resolve(StorageClause clause, Settings settings) {
    Map<String, String> options = new LinkedHashMap<>(clause.options());
    String path = take(options, "path");
    if (path != null && clause.location() != null) {
      throw Condition.INVALID_OPERATION.error(
          "Both a location and the option `path` say where the files are. Keep one.");
    }
    String location = path != null ? path : clause.location();
    String provider = provider(clause, settings);
    if (!provider.equalsIgnoreCase(HIVE)) {
      return new Resolved(provider, location, options, null);
    }
    HiveStorage classes = classes(clause.hive() != null ? clause.hive() : takeHiveOptions(options));
    return new Resolved(
        HIVE,
        location,
        options,
        new StorageDefinition.HiveClasses(
            classes.serde(), classes.inputFormat(), classes.outputFormat()));
  }

  private static String provider(StorageClause clause, Settings settings) {
    if (clause.provider() != null) {
      return clause.provider();
    }
    return clause.hive() != null || settings.isOn(Setting.CREATE_HIVE_TABLE_BY_DEFAULT)
        ? HIVE
        : settings.get(Setting.DEFAULT_PROVIDER);
  }

  private static HiveStorage classes(StorageClause.Hive names) {
    HiveStorage base =
        names.storedAs() == null ? HiveStorage.TEXTFILE : HiveStorage.storedAs(names.storedAs());
    if (names.serde() != null
        && (base.equals(HiveStorage.PARQUET) || base.equals(HiveStorage.ORC))
        && !names.serde().equals(base.serde())) {
      throw Condition.INVALID_OPERATION.error(
          "The format "
              + Quoting.name(requireNonNull(names.storedAs()))
              + " has its own serde, and cannot take "
              + Quoting.name(names.serde())
              + ".");
    }
    return new HiveStorage(
        Objects.requireNonNullElse(names.serde(), base.serde()),
        Objects.requireNonNullElse(names.inputFormat(), base.inputFormat()),
        Objects.requireNonNullElse(names.outputFormat(), base.outputFormat()));
  }

  public static void requireHiveSupport(StorageDefinition storage, Settings settings) {
    if (storage.hive() != null && !settings.is(Setting.CATALOG_IMPLEMENTATION, "hive")) {
      throw Condition.NOT_SUPPORTED_COMMAND_WITHOUT_HIVE_SUPPORT.error(
          "A Hive table needs Hive support, which "
              + Setting.CATALOG_IMPLEMENTATION.key()
              + " has turned off. Set that to hive, or name a data source with USING.");
    }
  }

  /** Takes out the options by which USING hive says what ROW FORMAT and STORED AS would. */
  private static StorageClause.Hive takeHiveOptions(Map<String, String> options) {
    StorageClause.Hive names =
        new StorageClause.Hive(
            take(options, "fileFormat"),
            take(options, "inputFormat"),
            take(options, "outputFormat"),
            take(options, "serde"));
    if ((names.inputFormat() == null) != (names.outputFormat() == null)
        || (names.inputFormat() != null && names.storedAs() != null)) {
      throw Condition.INVALID_OPERATION.error(
          "Give either the option `fileFormat`, or both `inputFormat` and `outputFormat`.");
    }
    DELIMITER_OPTIONS.forEach(
        (option, property) -> {
          String delimiter = take(options, option);
          if (delimiter != null) {
            if (names.serde() != null || !"textfile".equalsIgnoreCase(names.storedAs())) {
              throw Condition.INVALID_OPERATION.error(
                  "The option "
                      + Quoting.name(option)
                      + " needs fileFormat 'textfile', and no `serde`.");
            }
            options.put(property, delimiter);
          }
        });
    return names;
  }

  /** Removes an option whatever its case, and returns its value. */
  private static @Nullable String take(Map<String, String> options, String name) {
    List<String> keys = options.keySet().stream().filter(name::equalsIgnoreCase).toList();
    if (keys.size() > 1) {
      throw Condition.DUPLICATE_KEY.error(
          "The option " + Quoting.name(name) + " is given twice. Keep one.");
    }
    return keys.isEmpty() ? null : options.remove(keys.get(0));
  }
}
