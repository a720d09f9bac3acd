package dev.tarn.function.aggregate;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.DOUBLE;
import static dev.tarn.function.Declaration.Role.AGGREGATE;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Moments, correlation and regression. A variance is the engine's covariance of a value with
 * itself, because its own variance fails where Spark gives NaN or infinity.
 */
final class Statistics {
  private static final String POPULATION = "covar_pop";
  private static final String SAMPLE = "covar_samp";

  private Statistics() {}

  static void declare(Declarations functions) {
    functions.declare(
        AGGREGATE,
        "var_pop(expr)",
        "The variance of a population.",
        call -> variance(call, POPULATION));
    functions
        .declare(
            AGGREGATE,
            "var_samp(expr)",
            "The variance of a sample.",
            call -> variance(call, SAMPLE))
        .alias("variance");
    functions.declare(
        AGGREGATE,
        "stddev_pop(expr)",
        "The standard deviation of a population.",
        call -> call.invoke("sqrt", variance(call, POPULATION)));
    functions
        .declare(
            AGGREGATE,
            "stddev_samp(expr)",
            "The standard deviation of a sample.",
            call -> call.invoke("sqrt", variance(call, SAMPLE)))
        .alias("stddev", "std");
    functions.declare(
        AGGREGATE,
        "skewness(expr)",
        "The skewness of a population.",
        call ->
            ofMoments(
                call,
                moments ->
                    Math.sqrt(moments.count)
                        * moments.third
                        / Math.sqrt(moments.second * moments.second * moments.second)));
    functions.declare(
        AGGREGATE,
        "kurtosis(expr)",
        "The excess kurtosis of a population.",
        call ->
            ofMoments(
                call,
                moments -> moments.count * moments.fourth / (moments.second * moments.second) - 3));
    functions.declare(
        AGGREGATE, "covar_pop(x, y)", "The covariance of a population.", Statistics::covariance);
    functions.declare(
        AGGREGATE, "covar_samp(x, y)", "The covariance of a sample.", Statistics::covariance);
    functions.declare(
        AGGREGATE,
        "corr(x, y)",
        "Pearson's correlation coefficient.",
        call ->
            ofPairs(
                call,
                fit ->
                    fit.xx == 0 || fit.yy == 0 || fit.count == 1
                        ? null
                        : fit.xy / Math.sqrt(fit.xx * fit.yy)));
    declareRegression(functions);
  }

  private static void declareRegression(Declarations functions) {
    functions.declare(
        AGGREGATE,
        "regr_count(y, x)",
        "The number of rows in which neither is NULL.",
        call -> pairs(call).aggregate("count", BIGINT));
    functions.declare(
        AGGREGATE,
        "regr_avgx(y, x)",
        "The mean of x where neither is NULL.",
        call -> Sums.average(pairs(call), call, 1));
    functions.declare(
        AGGREGATE,
        "regr_avgy(y, x)",
        "The mean of y where neither is NULL.",
        call -> Sums.average(pairs(call), call, 0));
    functions.declare(
        AGGREGATE,
        "regr_sxx(y, x)",
        "The sum of the squared deviations of x.",
        call -> ofPairs(call, Fit::xx));
    functions.declare(
        AGGREGATE,
        "regr_syy(y, x)",
        "The sum of the squared deviations of y.",
        call -> ofPairs(call, Fit::yy));
    functions.declare(
        AGGREGATE,
        "regr_sxy(y, x)",
        "The sum of the products of the deviations of x and y.",
        call -> ofPairs(call, Fit::xy));
    functions.declare(
        AGGREGATE,
        "regr_slope(y, x)",
        "The slope of the least-squares line.",
        call -> ofPairs(call, fit -> fit.isVertical() ? null : fit.xy / fit.xx));
    functions.declare(
        AGGREGATE,
        "regr_intercept(y, x)",
        "The intercept of the least-squares line.",
        call ->
            ofPairs(
                call, fit -> fit.isVertical() ? null : fit.meanY - fit.xy / fit.xx * fit.meanX));
    functions.declare(
        AGGREGATE,
        "regr_r2(y, x)",
        "The share of the variance of y that the least-squares line explains.",
        call -> ofPairs(call, Fit::determination));
  }

  private static RexNode variance(Call call, String covariance) {
    RexNode value = call.takes(DOUBLE).argument(0);
    return Rows.of(call).aggregate(covariance, DOUBLE, value, value);
  }

  private static RexNode covariance(Call call) {
    return Rows.of(call)
        .aggregate(call.name(), DOUBLE, call.takes(DOUBLE).argument(0), call.argument(1));
  }

  private static Rows pairs(Call call) {
    if (call.modifiers().distinct()) {
      throw Condition.NOT_SUPPORTED.error(
          Quoting.name(call.name())
              + " cannot take DISTINCT. Select the distinct pairs in a sub-query.");
    }
    call.numeric(0);
    call.numeric(1);
    return Rows.of(call).having(call.argument(0), call.argument(1));
  }

  private static RexNode ofPairs(Call call, Function<Fit, @Nullable Double> statistic) {
    Rows rows = pairs(call.takes(DOUBLE));
    RexNode y = call.argument(0);
    RexNode x = call.argument(1);
    return rows.finish(
            DOUBLE,
            rows.count(x),
            rows.aggregate("avg", DOUBLE, x),
            rows.aggregate("avg", DOUBLE, y),
            rows.aggregate(POPULATION, DOUBLE, x, x),
            rows.aggregate(POPULATION, DOUBLE, y, y),
            rows.aggregate(POPULATION, DOUBLE, x, y))
        .java(
            parts -> {
              double count = parts.asDouble(0);
              return statistic.apply(
                  new Fit(
                      count,
                      parts.asDouble(1),
                      parts.asDouble(2),
                      count * parts.asDouble(3),
                      count * parts.asDouble(4),
                      count * parts.asDouble(5)));
            });
  }

  /** The engine's own skewness and kurtosis lose all their digits when the mean is large. */
  private static RexNode ofMoments(Call call, ToDoubleFunction<Moments> statistic) {
    Rows rows = Rows.of(call);
    return rows.finish(DOUBLE, rows.values(call.takes(DOUBLE).argument(0)))
        .java(
            arguments -> {
              Moments moments = new Moments();
              arguments.asList(0).stream().map(Double.class::cast).forEach(moments::add);
              return moments.second == 0 ? null : statistic.applyAsDouble(moments);
            });
  }

  /** The means of pairs of numbers, and the sums of the products of their deviations. */
  private record Fit(double count, double meanX, double meanY, double xx, double yy, double xy) {
    boolean isVertical() {
      return xx == 0;
    }

    @Nullable Double determination() {
      if (isVertical()) {
        return null;
      }
      double correlation = xy / Math.sqrt(xx * yy);
      return yy == 0 ? 1 : correlation * correlation;
    }
  }

  /** Sums of the powers of deviations from the mean, by Terriberry's one-pass method. */
  private static final class Moments {
    private double count;
    private double mean;
    private double second;
    private double third;
    private double fourth;

    void add(double value) {
      count++;
      double deviation = value - mean;
      double step = deviation / count;
      mean += step;
      second += deviation * (deviation - step);
      third = third - 3 * step * second + deviation * (deviation * deviation - step * step);
      fourth =
          fourth
              - 4 * step * third
              - 6 * (step * step) * second
              + deviation * (deviation * (deviation * deviation) - step * (step * step));
    }
  }
}
