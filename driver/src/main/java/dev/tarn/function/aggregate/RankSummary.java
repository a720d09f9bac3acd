package dev.tarn.function.aggregate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * Greenwald and Khanna's summary of a sequence of numbers. With Spark's batch sizes it picks the
 * values that Spark picks when it reads the rows in one task.
 */
final class RankSummary {
  private static final int BATCH_SIZE = 50_000;
  private static final int SIZE_TO_COMPRESS = 10_000;

  private final double error;
  private List<Sample> samples = List.of();
  private long count;

  /**
   * A value that stands for those between it and the sample before.
   *
   * @param width how many values that is
   * @param slack how far its rank may lie above the sum of the widths up to here
   */
  private record Sample(double value, long width, long slack) {}

  /** Summarises at least one value, with this relative error in the ranks. */
  RankSummary(double[] values, double error) {
    this.error = error;
    for (int start = 0; start <= values.length; start += BATCH_SIZE) {
      double[] batch =
          Arrays.copyOfRange(values, start, Math.min(start + BATCH_SIZE, values.length));
      insert(batch);
      if (batch.length < BATCH_SIZE || samples.size() >= SIZE_TO_COMPRESS) {
        compress();
      }
    }
  }

  double percentile(double fraction) {
    Sample last = samples.get(samples.size() - 1);
    if (fraction <= error) {
      return samples.get(0).value;
    } else if (fraction >= 1 - error) {
      return last.value;
    }
    long tolerance =
        samples.stream().mapToLong(sample -> sample.width + sample.slack).max().orElse(0) / 2;
    long wanted = (long) Math.ceil(fraction * count);
    long leastRank = 0;
    for (Sample sample : samples) {
      leastRank += sample.width;
      if (leastRank + sample.slack - tolerance <= wanted && wanted <= leastRank + tolerance) {
        return sample.value;
      }
    }
    return last.value;
  }

  private void insert(double[] batch) {
    Arrays.sort(batch);
    List<Sample> merged = new ArrayList<>(samples.size() + batch.length);
    int kept = 0;
    for (int i = 0; i < batch.length; i++) {
      while (kept < samples.size() && samples.get(kept).value <= batch[i]) {
        merged.add(samples.get(kept++));
      }
      count++;
      boolean extreme = merged.isEmpty() || (kept == samples.size() && i == batch.length - 1);
      merged.add(new Sample(batch[i], 1, extreme ? 0 : (long) (2 * error * count)));
    }
    merged.addAll(samples.subList(kept, samples.size()));
    samples = merged;
  }

  /** Lets each sample, from the greatest down, absorb those before it. The least one stays. */
  private void compress() {
    Deque<Sample> kept = new ArrayDeque<>();
    for (int i = samples.size() - 1; i >= 0; i--) {
      Sample sample = samples.get(i);
      Sample next = kept.peekFirst();
      if (i > 0 && next != null && sample.width + next.width + next.slack < 2 * error * count) {
        kept.removeFirst();
        sample = new Sample(next.value, next.width + sample.width, next.slack);
      }
      kept.addFirst(sample);
    }
    samples = new ArrayList<>(kept);
  }
}
