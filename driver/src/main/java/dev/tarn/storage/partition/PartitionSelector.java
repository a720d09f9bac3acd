package dev.tarn.storage.partition;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Chooses partitions by some of their values.
 *
 * @param key for partition columns, by index from 0, the text of {@link PartitionDefinition#key}
 */
public record PartitionSelector(Map<Integer, String> key) {
  public static final PartitionSelector ALL = new PartitionSelector(Map.of());

  public PartitionSelector {
    key = Map.copyOf(key);
  }

  /** Returns the values of the first columns, as far as each has one. */
  public List<String> leadingKey() {
    List<String> leading = new ArrayList<>();
    for (String next = key.get(0); next != null; next = key.get(leading.size())) {
      leading.add(next);
    }
    return leading;
  }

  public boolean matches(PartitionDefinition partition) {
    return key.entrySet().stream()
        .allMatch(entry -> partition.key().get(entry.getKey()).equals(entry.getValue()));
  }

  public TarnException notFound(TableDefinition table) {
    String spec =
        new TreeMap<>(key)
            .entrySet().stream()
                .map(
                    entry ->
                        Quoting.name(table.partitionColumns().get(entry.getKey()).name())
                            + " = "
                            + entry.getValue())
                .collect(Collectors.joining(", "));
    return Condition.PARTITIONS_NOT_FOUND.error(
        "The table "
            + table.name().quoted()
            + " has no PARTITION ("
            + spec
            + "). SHOW PARTITIONS lists those that it has.");
  }
}
