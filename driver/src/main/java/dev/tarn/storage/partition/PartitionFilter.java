package dev.tarn.storage.partition;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses partitions by their typed values, and files by their figures.
 *
 * @param candidates for some partition columns, by index from 0, the only values that can pass; a
 *     source may use these to avoid loading every partition
 */
public record PartitionFilter(
    Predicate<List<@Nullable Object>> test,
    Map<Integer, List<Object>> candidates,
    Predicate<FileFigures> figures) {
  public static final PartitionFilter ALL = new PartitionFilter(values -> true, Map.of());

  public PartitionFilter(
      Predicate<List<@Nullable Object>> test, Map<Integer, List<Object>> candidates) {
    this(test, candidates, file -> true);
  }

  public PartitionFilter with(Predicate<FileFigures> newFigures) {
    return new PartitionFilter(test, candidates, newFigures);
  }

  /** Returns whether the partition with these values passes. A table without any is kept whole. */
  public boolean keeps(List<@Nullable Object> values) {
    return values.isEmpty() || test.test(values);
  }
}
