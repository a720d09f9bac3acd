package dev.tarn.catalog;

import dev.tarn.store.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A registered partition. A NULL value is {@link #NULL_VALUE}.
 *
 * @param key the values as their types print them, by which the partition is found
 * @param values the values as they were spelled, such as {@code 07} for the key {@code 7}
 */
public record PartitionDefinition(
    List<String> key, List<String> values, Location location, @Nullable Statistics statistics) {

  /** Stands for NULL and for the empty string, as in Hive. */
  public static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";

  public PartitionDefinition {
    key = List.copyOf(key);
    values = List.copyOf(values);
  }

  /** Returns a partition whose values are spelled as their types print them. */
  public static PartitionDefinition of(List<String> key, Location location) {
    return new PartitionDefinition(key, key, location, null);
  }

  public PartitionDefinition withLocation(Location newLocation) {
    return new PartitionDefinition(key, values, newLocation, statistics);
  }

  public PartitionDefinition withStatistics(@Nullable Statistics newStatistics) {
    return new PartitionDefinition(key, values, location, newStatistics);
  }

  public boolean startsWith(List<String> leadingKey) {
    return key.subList(0, leadingKey.size()).equals(leadingKey);
  }
}
