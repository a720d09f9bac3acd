package dev.tarn.function.aggregate;

import static dev.tarn.api.SimpleType.DOUBLE;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.function.Declaration.Role.AGGREGATE;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.IntervalType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.calcite.rex.RexNode;

/** The streaming histogram of Ben-Haim and Tom-Tov, which merges its two closest bins when full. */
final class Histogram {
  /** Spark breaks ties between gaps with random numbers from this seed. */
  private static final long TIE_SEED = 31_183;

  private final List<Bin> bins = new ArrayList<>();
  private final Random ties = new Random(TIE_SEED);
  private final int size;

  private record Bin(double centre, double count) {
    Bin merge(Bin other) {
      double total = count + other.count;
      return new Bin(centre * (count / total) + other.centre / total * other.count, total);
    }
  }

  private Histogram(int size) {
    this.size = size;
  }

  static void declare(Declarations functions) {
    functions.declare(
        AGGREGATE,
        "histogram_numeric(expr, nb)",
        "Up to nb bins of the values, each with its centre x and its count y.",
        Histogram::resolve);
  }

  private static RexNode resolve(Call call) {
    DataType type =
        call.type(0).isDatetime() || call.type(0) instanceof IntervalType
            ? call.type(0)
            : call.numeric(0);
    int size = (int) AggregateFunctions.integer(call.coerce(1, INT), 1, 2, Integer.MAX_VALUE);
    Rows rows = Rows.of(call);
    StructType bin = StructType.of(new StructField("x", type), new StructField("y", DOUBLE));
    return rows.finish(new ArrayType(bin), rows.values(call.argument(0)), Literal.of(size))
        .java(
            arguments -> {
              Histogram histogram = new Histogram(size);
              arguments.asList(0).stream()
                  .map(Number.class::cast)
                  .forEach(value -> histogram.add(value.doubleValue()));
              return histogram.bins.stream()
                  .map(each -> Arrays.asList(Percentiles.fromDouble(each.centre, type), each.count))
                  .toList();
            });
  }

  private void add(double value) {
    int place = 0;
    int end = bins.size();
    while (place < end) {
      int middle = (place + end) >>> 1;
      if (bins.get(middle).centre > value) {
        end = middle;
      } else if (bins.get(middle).centre < value) {
        place = middle + 1;
      } else {
        place = middle;
        end = middle;
      }
    }
    if (place < bins.size() && bins.get(place).centre == value) {
      bins.set(place, new Bin(bins.get(place).centre, bins.get(place).count + 1));
    } else {
      bins.add(place, new Bin(value, 1));
    }
    if (bins.size() > size) {
      int left = narrowestGap();
      bins.set(left, bins.get(left).merge(bins.remove(left + 1)));
    }
  }

  private int narrowestGap() {
    int best = 0;
    int equals = 1;
    for (int i = 1; i < bins.size() - 1; i++) {
      if (gap(i) < gap(best)) {
        best = i;
        equals = 1;
      } else if (gap(i) == gap(best) && ties.nextDouble() <= 1.0 / ++equals) {
        best = i;
      }
    }
    return best;
  }

  private double gap(int left) {
    return bins.get(left + 1).centre - bins.get(left).centre;
  }
}
