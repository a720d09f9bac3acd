package dev.tarn.bench;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** How long a task took, and its answer as text. */
record Outcome(Duration wall, Duration processor, List<String> values) implements Serializable {
  /** DuckDB's averages are floating point, and Spark's are decimals with six places. */
  private static final double TOLERANCE = 1e-6;

  private static final Pattern NUMBER = Pattern.compile("-?\\d+\\.?\\d*(E-?\\d+)?");

  boolean agreesWith(Outcome other) {
    return values.size() == other.values.size()
        && IntStream.range(0, values.size())
            .allMatch(i -> agree(values.get(i), other.values.get(i)));
  }

  private static boolean agree(String left, String right) {
    return left.equals(right)
        || (NUMBER.matcher(left).matches()
            && NUMBER.matcher(right).matches()
            && Math.abs(Double.parseDouble(left) - Double.parseDouble(right)) <= TOLERANCE);
  }
}
