package dev.tarn.catalog;

import dev.tarn.store.Location;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's files are, and how they are read.
 *
 * @param provider as its creator spelled it
 * @param options a data source table's options without the path, or a Hive table's serde properties
 * @param hive present exactly for Hive tables
 */
public record StorageDefinition(
    String provider, Location location, Map<String, String> options, @Nullable HiveClasses hive) {
  public static final String DELTA = "delta";
  public static final String ICEBERG = "iceberg";

  /** The class names by which Hive knows a format. */
  public record HiveClasses(String serde, String inputFormat, String outputFormat) {}

  public StorageDefinition {
    options = OrderedMaps.copyOf(options);
  }

  /** Returns whether a provider is one whose tables keep their columns and files in a log. */
  public static boolean isLake(String provider) {
    return provider.equalsIgnoreCase(DELTA) || provider.equalsIgnoreCase(ICEBERG);
  }

  public StorageDefinition withLocation(Location newLocation) {
    return new StorageDefinition(provider, newLocation, options, hive);
  }

  public StorageDefinition withOptions(Map<String, String> newOptions) {
    return new StorageDefinition(provider, location, newOptions, hive);
  }

  public StorageDefinition withHive(HiveClasses newHive) {
    return new StorageDefinition(provider, location, options, newHive);
  }
}
