package dev.tarn.function.aggregate;

import static dev.tarn.api.SimpleType.DOUBLE;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.function.Declaration.Role.WINDOW;

import dev.tarn.api.DataType;
import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** The functions that need OVER. */
public final class WindowFunctions {
  private static final Declaration.Labeller IN_CAPITALS =
      (name, arguments) -> name.toUpperCase(Locale.ROOT) + "()";

  private WindowFunctions() {}

  public static void declare(Declarations functions) {
    functions.declare(
        WINDOW,
        "row_number()",
        "The row's place in its partition, from 1.",
        call -> ranking(call, INT));
    functions
        .declare(
            WINDOW,
            "rank([ignored...])",
            "One more than the number of rows that sort before this one.",
            call -> ranking(call, INT))
        .labelled(IN_CAPITALS);
    functions
        .declare(
            WINDOW,
            "dense_rank([ignored...])",
            "One more than the number of distinct keys that sort before this row's.",
            call -> ranking(call, INT))
        .labelled(IN_CAPITALS);
    functions
        .declare(
            WINDOW,
            "percent_rank([ignored...])",
            "The rank, scaled to run from 0 to 1.",
            call -> ranking(call, DOUBLE))
        .labelled(IN_CAPITALS);
    functions.declare(
        WINDOW,
        "cume_dist()",
        "The share of the partition's rows that sort before or with this one.",
        call -> ranking(call, DOUBLE));
    functions.declare(
        WINDOW,
        "ntile(buckets = 1)",
        "The row's bucket, when the partition is cut into this many even ones.",
        WindowFunctions::ntile);
    functions.declare(
        WINDOW,
        "lag(expr, offset = 1, default = NULL)",
        "The value that many rows earlier, or the default.",
        WindowFunctions::shifted);
    functions.declare(
        WINDOW,
        "lead(expr, offset = 1, default = NULL)",
        "The value that many rows later, or the default.",
        WindowFunctions::shifted);
    functions.declare(
        WINDOW,
        "nth_value(expr, offset)",
        "The value in that row of the frame, counted from 1.",
        WindowFunctions::nth);
    functions
        .declare(
            WINDOW,
            "counter_diff(value[, start_time])",
            "How much a counter has grown since its last value, or NULL if it was reset.",
            CounterDifference::resolve)
        .withNamedArguments();
  }

  private static RexNode ranking(Call call, DataType type, RexNode... arguments) {
    return Rows.taking(call, Set.of()).aggregate(call.name(), type, arguments);
  }

  private static RexNode ntile(Call call) {
    if (call.type(0) != INT) {
      throw call.mismatch(0, "INT");
    }
    return ranking(
        call, INT, Literal.of(AggregateFunctions.integer(call, 0, 1, Integer.MAX_VALUE)));
  }

  private static RexNode shifted(Call call) {
    long offset =
        AggregateFunctions.integer(call.coerce(1, INT), 1, Integer.MIN_VALUE, Integer.MAX_VALUE);
    return pick(call, Literal.of(offset), call.coerce(2, call.type(0)).argument(2));
  }

  private static RexNode nth(Call call) {
    return pick(
        call, Literal.of(AggregateFunctions.integer(call.coerce(1, INT), 1, 1, Integer.MAX_VALUE)));
  }

  private static RexNode pick(Call call, RexNode... place) {
    RexNode[] arguments =
        Stream.concat(Stream.of(call.argument(0)), Stream.of(place)).toArray(RexNode[]::new);
    return Rows.taking(call, Set.of(Rows.Clause.NULLS))
        .ignoringNulls(call.modifiers().ignoreNulls())
        .aggregate(call.name(), call.type(0), arguments);
  }
}
