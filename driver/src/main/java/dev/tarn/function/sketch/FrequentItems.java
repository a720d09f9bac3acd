package dev.tarn.function.sketch;

import static java.util.Objects.requireNonNull;

import com.google.common.math.IntMath;
import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.function.Call;
import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import dev.tarn.function.OperationBuilder;
import dev.tarn.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.datasketches.frequencies.ErrorType;
import org.apache.datasketches.frequencies.ItemsSketch;
import org.jspecify.annotations.Nullable;

/** The most frequent values of a group, by the sketch that Spark uses. */
public final class FrequentItems {
  private static final int MOST_TRACKED = 1_000_000;
  private static final double LOAD_FACTOR = 0.75;

  private FrequentItems() {}

  public static void declare(Declarations functions) {
    functions.declare(
        Declaration.Role.AGGREGATE,
        "approx_top_k(expr, k = 5, maxItemsTracked = 10000)",
        "An array of the k most frequent values, each with its count.",
        FrequentItems::resolve);
  }

  private static RexNode resolve(Call call) {
    DataType type = call.type(0);
    if (!type.isNumeric()
        && !type.isDatetime()
        && type != SimpleType.BOOLEAN
        && type != SimpleType.STRING) {
      throw call.mismatch(0, "a number, a date, a timestamp, a truth value or a string");
    }
    int wanted = positive(call, 1);
    int tracked = positive(call, 2);
    if (tracked > MOST_TRACKED) {
      throw Condition.APPROX_TOP_K_MAX_ITEMS_TRACKED_EXCEEDS_LIMIT.error(
          "`approx_top_k` tracks at most " + MOST_TRACKED + " items.");
    } else if (tracked < wanted) {
      throw Condition.APPROX_TOP_K_MAX_ITEMS_TRACKED_LESS_THAN_K.error(
          "`approx_top_k` must track at least the " + wanted + " items that it gives.");
    }
    DataType entries =
        new ArrayType(
            StructType.of(
                new StructField("item", type), new StructField("count", SimpleType.BIGINT)));
    // Inside a struct, a NULL is collected too.
    RexNode rows = Sketching.collected(call, call.invoke("struct", call.argument(0)));
    return new OperationBuilder(
            call.name(), entries, List.of(rows, call.argument(1), call.argument(2)))
        .java(arguments -> top(arguments.asList(0), wanted, tracked));
  }

  private static int positive(Call call, int index) {
    if (!(call.coerce(index, SimpleType.INT).constant(index) instanceof Integer number)) {
      throw Condition.APPROX_TOP_K_NULL_ARG.error("The sizes of `approx_top_k` cannot be NULL.");
    } else if (number <= 0) {
      throw Condition.APPROX_TOP_K_NON_POSITIVE_ARG.error(
          "The sizes of `approx_top_k` must be positive.");
    }
    return number;
  }

  private static List<List<@Nullable Object>> top(
      List<@Nullable Object> rows, int wanted, int tracked) {
    int slots = IntMath.ceilingPowerOfTwo((int) Math.ceil(tracked / LOAD_FACTOR));
    ItemsSketch<Object> partial = new ItemsSketch<>(slots);
    // The sketch passes over a NULL.
    rows.forEach(row -> partial.update(Values.list(requireNonNull(row)).get(0)));
    // Spark merges its one task's sketch into a new one, which decides the order of ties.
    ItemsSketch<Object> merged = new ItemsSketch<>(slots).merge(partial);
    List<List<@Nullable Object>> entries = new ArrayList<>();
    for (ItemsSketch.Row<Object> row : merged.getFrequentItems(ErrorType.NO_FALSE_POSITIVES)) {
      entries.add(Arrays.asList(row.getItem(), row.getEstimate()));
    }
    long nulls = rows.size() - partial.getStreamLength();
    if (nulls > 0) {
      int place =
          (int)
              entries.stream()
                  .filter(entry -> (Long) requireNonNull(entry.get(1)) >= nulls)
                  .count();
      entries.add(place, Arrays.asList(null, nulls));
    }
    return entries.subList(0, Math.min(wanted, entries.size()));
  }
}
