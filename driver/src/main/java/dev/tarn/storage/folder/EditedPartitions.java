package dev.tarn.storage.folder;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.metastore.CatalogRows;
import dev.tarn.catalog.metastore.PartitionRows;
import dev.tarn.storage.journal.Change;
import dev.tarn.storage.partition.PartitionPaths;
import dev.tarn.storage.partition.PartitionSelector;
import dev.tarn.store.Location;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A table's registered partitions as they will be once a plan is committed. */
final class EditedPartitions {
  private final Change change;
  private final TableDefinition table;

  /** By key, and then by spelling. */
  private final Map<List<String>, Map<List<String>, PartitionDefinition>> registered =
      new LinkedHashMap<>();

  private final Map<List<List<String>>, PartitionDefinition> unregistered = new LinkedHashMap<>();

  EditedPartitions(Change change, TableDefinition table) {
    this.change = change;
    this.table = table;
  }

  List<PartitionDefinition> startingWith(List<String> leadingKey) {
    Stream<PartitionDefinition> added =
        leadingKey.size() == table.partitionColumns().size()
            ? registered.getOrDefault(leadingKey, Map.of()).values().stream()
            : allRegistered().filter(partition -> partition.startsWith(leadingKey));
    return Stream.concat(untouched(rows -> rows.startingWith(table, leadingKey)), added).toList();
  }

  List<PartitionDefinition> select(PartitionSelector selector) {
    return startingWith(selector.leadingKey()).stream().filter(selector::matches).toList();
  }

  List<PartitionDefinition> require(PartitionSelector selector) {
    List<PartitionDefinition> found = select(selector);
    if (found.isEmpty()) {
      throw selector.notFound(table);
    }
    return found;
  }

  /** Returns the stored partitions that are kept in the folder or under it, and that stay. */
  List<PartitionDefinition> keptIn(Location folder) {
    return stored(rows -> rows.keptIn(table, folder))
        .filter(partition -> !unregistered.containsKey(identity(partition)))
        .toList();
  }

  void register(PartitionDefinition partition) {
    unregistered.remove(identity(partition));
    registered
        .computeIfAbsent(partition.key(), key -> new LinkedHashMap<>())
        .put(partition.values(), partition);
  }

  void unregister(PartitionDefinition partition) {
    registered.getOrDefault(partition.key(), new HashMap<>()).remove(partition.values());
    unregistered.put(identity(partition), partition);
  }

  /** Refuses a folder in which a partition with another key keeps its files. */
  void requireUnshared(Location folder, List<String> key) {
    for (PartitionDefinition other :
        key.isEmpty() ? List.<PartitionDefinition>of() : keptIn(folder)) {
      if (!other.startsWith(key)) {
        throw Condition.INVALID_OPERATION.error(
            "The partition "
                + Quoting.name(PartitionPaths.describe(table, other.values()))
                + " of "
                + table.name().quoted()
                + " keeps its files in "
                + Quoting.name(folder.uri())
                + ", so that folder cannot serve "
                + Quoting.name(PartitionPaths.describe(table, key))
                + " too. Give one of the two another location.");
      }
    }
  }

  void store(CatalogRows catalog, TableDefinition stored) {
    unregistered.values().forEach(partition -> catalog.partitions().delete(stored, partition));
    allRegistered().forEach(partition -> catalog.partitions().put(stored, partition));
  }

  private Stream<PartitionDefinition> allRegistered() {
    return registered.values().stream().flatMap(spellings -> spellings.values().stream());
  }

  private Stream<PartitionDefinition> untouched(
      Function<PartitionRows, List<PartitionDefinition>> query) {
    return stored(query)
        .filter(partition -> !unregistered.containsKey(identity(partition)))
        .filter(
            partition ->
                !registered
                    .getOrDefault(partition.key(), Map.of())
                    .containsKey(partition.values()));
  }

  private Stream<PartitionDefinition> stored(
      Function<PartitionRows, List<PartitionDefinition>> query) {
    return table.isStored() && table.isPartitioned()
        ? change.read(catalog -> query.apply(catalog.partitions())).stream()
        : Stream.empty();
  }

  private static List<List<String>> identity(PartitionDefinition partition) {
    return List.of(partition.key(), partition.values());
  }
}
