package dev.tarn.function.sketch;

import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.apache.datasketches.tuple.SummaryDeserializer;
import org.apache.datasketches.tuple.SummaryFactory;
import org.apache.datasketches.tuple.SummarySetOperations;
import org.apache.datasketches.tuple.UpdatableSummary;
import org.apache.datasketches.tuple.adouble.DoubleSummary;
import org.apache.datasketches.tuple.adouble.DoubleSummaryDeserializer;
import org.apache.datasketches.tuple.adouble.DoubleSummaryFactory;
import org.apache.datasketches.tuple.adouble.DoubleSummarySetOperations;
import org.apache.datasketches.tuple.aninteger.IntegerSummary;
import org.apache.datasketches.tuple.aninteger.IntegerSummaryDeserializer;
import org.apache.datasketches.tuple.aninteger.IntegerSummaryFactory;
import org.apache.datasketches.tuple.aninteger.IntegerSummarySetOperations;

/**
 * The numbers that a tuple sketch keeps beside its keys, under one way to combine them.
 *
 * @param total combines those of a whole sketch
 */
record Summaries<N extends Number, S extends UpdatableSummary<N>>(
    Class<N> type,
    SummaryFactory<S> factory,
    SummarySetOperations<S> operations,
    SummaryDeserializer<S> reader,
    Function<List<S>, Object> total) {

  /** The library has these twice, in this order. */
  enum Mode {
    SUM,
    MIN,
    MAX,
    ALWAYSONE
  }

  static Summaries<Double, DoubleSummary> ofDoubles(Mode mode) {
    DoubleSummary.Mode own = DoubleSummary.Mode.values()[mode.ordinal()];
    return new Summaries<>(
        Double.class,
        new DoubleSummaryFactory(own),
        new DoubleSummarySetOperations(own, own),
        new DoubleSummaryDeserializer(),
        all -> {
          DoubleStream values = all.stream().mapToDouble(DoubleSummary::getValue);
          return switch (mode) {
            case SUM -> values.reduce(0, Double::sum);
            case MIN -> values.min().orElse(0);
            case MAX -> values.max().orElse(0);
            case ALWAYSONE -> (double) all.size();
          };
        });
  }

  static Summaries<Integer, IntegerSummary> ofIntegers(Mode mode) {
    IntegerSummary.Mode own = IntegerSummary.Mode.values()[mode.ordinal()];
    return new Summaries<>(
        Integer.class,
        new IntegerSummaryFactory(own),
        new IntegerSummarySetOperations(own, own),
        new IntegerSummaryDeserializer(),
        all -> {
          LongStream values = all.stream().mapToLong(IntegerSummary::getValue);
          return switch (mode) {
            case SUM -> values.sum();
            case MIN -> values.min().orElse(0);
            case MAX -> values.max().orElse(0);
            case ALWAYSONE -> (long) all.size();
          };
        });
  }
}
