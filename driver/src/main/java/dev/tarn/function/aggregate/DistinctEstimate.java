package dev.tarn.function.aggregate;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.DOUBLE;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.function.Declaration.Role.AGGREGATE;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.OperationBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * HyperLogLog++ on Spark's hash, which gives Spark's estimates. The engine gathers the distinct
 * observations, of which there are few; each is a register and a run of zero bits.
 */
final class DistinctEstimate {
  private static final double DEFAULT_DEVIATION = 0.05;
  private static final int FEWEST_BITS = 4;
  private static final int MOST_BITS = 18;
  private static final int BIAS_NEIGHBOURS = 6;

  private final int bits;
  private final int registers;
  private final double linearThreshold;
  private final double[] measuredEstimates;
  private final double[] measuredBiases;

  private DistinctEstimate(int bits) {
    Properties constants = new Properties();
    try (InputStream in =
        Objects.requireNonNull(
            DistinctEstimate.class.getResourceAsStream("hyperloglog.properties"))) {
      constants.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.bits = bits;
    this.registers = 1 << bits;
    this.linearThreshold = numbers(constants, bits + ".threshold")[0];
    this.measuredEstimates = numbers(constants, bits + ".estimates");
    this.measuredBiases = numbers(constants, bits + ".biases");
  }

  static void declare(Declarations functions) {
    functions
        .declare(
            AGGREGATE,
            "approx_count_distinct(expr[, relativeSD])",
            "An estimate of the number of distinct values, by default within about 5%.",
            DistinctEstimate::resolve)
        .labelled(AggregateFunctions.FIRST_ARGUMENT);
  }

  private static RexNode resolve(Call call) {
    Object deviation =
        call.size() > 1 ? call.coerce(1, DOUBLE).constant(1) : Double.valueOf(DEFAULT_DEVIATION);
    double bits =
        deviation instanceof Double given
            ? Math.ceil(2 * Math.log(1.106 / given) / Math.log(2))
            : 0;
    if (!(bits >= FEWEST_BITS && bits <= MOST_BITS)) {
      throw Condition.FAILED_FUNCTION_CALL.error(
          "The relative standard deviation of "
              + Quoting.name(call.name())
              + " must be from 0.0022 to 0.39.");
    }
    DistinctEstimate estimator = new DistinctEstimate((int) bits);
    Literal precision = Literal.of(estimator.bits);
    RexNode observation =
        new OperationBuilder(
                "observation", INT, List.of(call.invoke("xxhash64", call.argument(0)), precision))
            .java(arguments -> estimator.observe(arguments.asLong(0)));
    Rows rows = Rows.of(call).distinct().having(call.argument(0));
    return rows.finish(BIGINT, rows.list(observation))
        .acceptingNull()
        .java(arguments -> arguments.isNull(0) ? 0L : estimator.estimate(arguments.asList(0)));
  }

  private int observe(long hash) {
    int register = (int) (hash >>> (Long.SIZE - bits));
    int run = Math.min(Long.numberOfLeadingZeros(hash << bits), Long.SIZE - bits) + 1;
    return register * Long.SIZE + run;
  }

  private long estimate(List<@Nullable Object> observations) {
    int[] longestRuns = new int[registers];
    observations.stream()
        .map(Integer.class::cast)
        .forEach(
            seen ->
                longestRuns[seen / Long.SIZE] =
                    Math.max(longestRuns[seen / Long.SIZE], seen % Long.SIZE));
    double harmonicSum = 0;
    int empty = 0;
    for (int run : longestRuns) {
      harmonicSum += Math.scalb(1.0, -run);
      empty += run == 0 ? 1 : 0;
    }
    double linear = registers * Math.log((double) registers / empty);
    double raw = alpha() * registers * registers / harmonicSum;
    if (linear <= linearThreshold || (empty > 0 && raw <= 2.5 * registers)) {
      return Math.round(linear);
    }
    return Math.round(raw < 5.0 * registers ? raw - bias(raw) : raw);
  }

  private double alpha() {
    return switch (registers) {
      case 16 -> 0.673;
      case 32 -> 0.697;
      case 64 -> 0.709;
      default -> 0.7213 / (1 + 1.079 / registers);
    };
  }

  /** Returns the mean bias of the measured estimates that lie nearest to this one. */
  private double bias(double raw) {
    int found = Arrays.binarySearch(measuredEstimates, raw);
    int start = Math.max((found < 0 ? -found - 1 : found) - BIAS_NEIGHBOURS + 1, 0);
    int end = Math.min(start + BIAS_NEIGHBOURS, measuredEstimates.length);
    while (end < measuredEstimates.length
        && Math.abs(raw - measuredEstimates[end]) < Math.abs(raw - measuredEstimates[start])) {
      start++;
      end++;
    }
    return Arrays.stream(measuredBiases, start, end).average().orElse(0);
  }

  private static double[] numbers(Properties constants, String key) {
    return Pattern.compile(" ")
        .splitAsStream(constants.getProperty(key, ""))
        .mapToDouble(Double::parseDouble)
        .toArray();
  }
}
