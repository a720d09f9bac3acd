package dev.tarn.lake;

import com.google.common.base.Suppliers;
import dev.tarn.storage.partition.PartitionFilter;
import dev.tarn.store.DataFile;
import dev.tarn.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of one version, arranged so that a query of a few partitions does not look at the
 * others.
 */
public final class FileIndex<F extends LoggedFile> {
  private final List<F> all;
  private final Supplier<Map<DataFile, F>> byFile;
  private final List<List<F>> partitions;
  private final Map<Integer, Map<@Nullable Object, List<List<F>>>> byValue =
      new ConcurrentHashMap<>();

  public FileIndex(List<F> all) {
    this.all = all;
    byFile =
        Suppliers.memoize(
            () ->
                all.stream()
                    .collect(
                        Collectors.toMap(LoggedFile::file, file -> file, (first, again) -> first)));
    Map<@Nullable Object, List<F>> grouped = new LinkedHashMap<>();
    all.forEach(
        file ->
            grouped
                .computeIfAbsent(Values.key(file.partitionValues()), key -> new ArrayList<>())
                .add(file));
    partitions = List.copyOf(grouped.values());
  }

  public List<F> all() {
    return all;
  }

  public Optional<F> find(DataFile file) {
    return Optional.ofNullable(byFile.get().get(file));
  }

  Stream<F> passing(PartitionFilter filter) {
    return candidates(filter).stream()
        .filter(files -> filter.keeps(files.get(0).partitionValues()))
        .flatMap(List::stream)
        .filter(filter.figures());
  }

  private List<List<F>> candidates(PartitionFilter filter) {
    List<List<F>> fewest = partitions;
    for (Map.Entry<Integer, List<Object>> column : filter.candidates().entrySet()) {
      Map<@Nullable Object, List<List<F>>> index =
          byValue.computeIfAbsent(column.getKey(), this::indexOn);
      List<List<F>> found =
          column.getValue().stream()
              .map(Values::key)
              .distinct()
              .flatMap(key -> index.getOrDefault(key, List.of()).stream())
              .toList();
      fewest = found.size() < fewest.size() ? found : fewest;
    }
    return fewest;
  }

  private Map<@Nullable Object, List<List<F>>> indexOn(int column) {
    Map<@Nullable Object, List<List<F>>> index = new HashMap<>();
    partitions.forEach(
        files ->
            index
                .computeIfAbsent(
                    Values.key(files.get(0).partitionValues().get(column)),
                    key -> new ArrayList<>())
                .add(files));
    return index;
  }
}
