package dev.tarn.function.core;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.expression.Aggregation;
import dev.tarn.function.Call;
import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import org.apache.calcite.rex.RexNode;

/** The functions that tell grouping sets apart. The planner replaces them; no engine sees them. */
public final class GroupingFunctions {
  public static final String GROUPING = "grouping";
  public static final String GROUPING_ID = "grouping_id";

  private GroupingFunctions() {}

  public static void declare(Declarations functions) {
    functions.declare(
        Declaration.Role.AGGREGATE,
        "grouping(col)",
        "1 if the row's grouping set leaves the column out, or else 0.",
        call -> marker(call, SimpleType.TINYINT));
    functions.declare(
        Declaration.Role.AGGREGATE,
        "grouping_id([col...])",
        "A bit for each grouping column, set if the row's grouping set leaves it out.",
        call -> marker(call, SimpleType.BIGINT));
  }

  private static RexNode marker(Call call, DataType type) {
    if (!call.modifiers().equals(Aggregation.Modifiers.NONE)) {
      throw Condition.INVALID_SQL_SYNTAX.error(
          Quoting.name(call.name()) + " takes no DISTINCT, FILTER or OVER.");
    }
    return call.aggregate(call.name(), type, call.arguments().toArray(RexNode[]::new));
  }
}
