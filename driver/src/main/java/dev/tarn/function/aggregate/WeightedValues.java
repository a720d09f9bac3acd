package dev.tarn.function.aggregate;

import dev.tarn.api.Condition;
import dev.tarn.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Numbers that each occur a given number of times. */
final class WeightedValues {
  /** Each value, by how many occurrences are less than it. */
  private final TreeMap<Long, Double> byFirstRank = new TreeMap<>();

  private long count;

  /** Takes structs of a value and its frequency. */
  WeightedValues(List<@Nullable Object> pairs) {
    Map<Double, Long> frequencies = new TreeMap<>();
    for (Object pair : pairs) {
      List<@Nullable Object> fields = Values.list(Objects.requireNonNull(pair));
      long frequency = (Long) Objects.requireNonNull(fields.get(1));
      if (frequency < 0) {
        throw Condition.NEGATIVE_VALUES_IN_FREQUENCY_EXPRESSION.error(
            "A frequency cannot be negative, but one is " + frequency + ".");
      } else if (frequency > 0) {
        frequencies.merge((Double) Objects.requireNonNull(fields.get(0)), frequency, Long::sum);
      }
    }
    frequencies.forEach(
        (value, frequency) -> {
          byFirstRank.put(count, value);
          count += frequency;
        });
  }

  boolean isEmpty() {
    return count == 0;
  }

  double percentile(double fraction) {
    double rank = (count - 1) * fraction;
    return ExactPercentiles.between(valueAt(Math.floor(rank)), valueAt(Math.ceil(rank)), rank);
  }

  private double valueAt(double rank) {
    return Objects.requireNonNull(byFirstRank.floorEntry((long) rank)).getValue();
  }
}
