package dev.tarn.engine.duckdb;

import dev.tarn.engine.PartitionLimit;
import dev.tarn.expression.Arguments;
import dev.tarn.setting.Settings;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the files of a write: one for each partition and bucket, as rows for it appear. DuckDB
 * sees only the numbers, so no user's value becomes part of a path that it makes.
 */
final class FileNumbers {
  private final Settings settings;
  private final Map<List<@Nullable Object>, Integer> numbers = new ConcurrentHashMap<>();
  private final Set<List<@Nullable Object>> partitions = new HashSet<>();
  private final List<Target> targets = new ArrayList<>();
  private int mostFiles = Integer.MAX_VALUE;

  /** Ends a write whose rows need more files than {@link #stopAfter} allows. */
  static final class TooMany extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /**
   * What the rows of one file share.
   *
   * @param bucket null if the table has none
   * @param piece counts the files that a limit on their rows makes of one bucket
   */
  record Target(List<@Nullable Object> partitionValues, @Nullable Integer bucket, long piece) {}

  FileNumbers(Settings settings) {
    this.settings = settings;
  }

  /** Returns the number for the partition values followed by the bucket and the piece. */
  int numberOf(Arguments arguments) {
    @Nullable Object[] values = new Object[arguments.size()];
    Arrays.setAll(values, arguments::get);
    List<@Nullable Object> key = new ArrayList<>(values.length);
    for (Object value : values) {
      key.add(value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value);
    }
    Integer known = numbers.get(key);
    return known != null ? known : numbers.computeIfAbsent(key, unused -> add(key, values));
  }

  synchronized void stopAfter(int files) {
    mostFiles = files;
  }

  synchronized int count() {
    return targets.size();
  }

  synchronized Target target(int number) {
    return targets.get(number);
  }

  private synchronized int add(List<@Nullable Object> key, @Nullable Object[] values) {
    int count = values.length - 2;
    partitions.add(key.subList(0, count));
    PartitionLimit.check(partitions.size(), settings);
    if (targets.size() == mostFiles) {
      throw new TooMany();
    }
    targets.add(
        new Target(
            Arrays.asList(Arrays.copyOf(values, count)),
            (Integer) values[count],
            (Long) Objects.requireNonNull(values[count + 1])));
    return targets.size() - 1;
  }
}
