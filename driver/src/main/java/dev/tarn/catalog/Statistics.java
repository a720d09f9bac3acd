package dev.tarn.catalog;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What ANALYZE found. A write discards it.
 *
 * @param columns for each analyzed column, its figures by name, as DESCRIBE shows them
 */
public record Statistics(
    long sizeInBytes, @Nullable Long rowCount, Map<String, Map<String, String>> columns) {
  public Statistics {
    columns = OrderedMaps.copyOf(columns);
  }
}
