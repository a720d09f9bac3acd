package dev.tarn.engine.duckdb.emit;

import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.engine.duckdb.sql.Sql;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SortKey;
import dev.tarn.expression.SparkType;
import dev.tarn.expression.Window;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Writes calls of aggregate and window functions. */
final class AggregationEmitter {
  private static final Set<String> ORDER_SENSITIVE = Set.of("list", "first", "last");

  private final ExpressionEmitter expressions;

  AggregationEmitter(ExpressionEmitter expressions) {
    this.expressions = expressions;
  }

  /** Returns whether the result shows the order in which the rows arrive. */
  static boolean showsRowOrder(Aggregation call) {
    return ORDER_SENSITIVE.contains(call.function())
        && call.modifiers().order().isEmpty()
        && !call.modifiers().distinct();
  }

  /**
   * Writes a call over a row whose columns have these names.
   *
   * @param ordinal the column that numbers the rows, if they have been sorted
   */
  String write(Aggregation call, List<String> row, @Nullable String ordinal) {
    Aggregation.Modifiers modifiers = call.modifiers();
    String filter = modifiers.filter() == null ? null : expressions.write(modifiers.filter(), row);
    // DuckDB wants the very same text for a DISTINCT argument and for its sort key.
    Map<RexNode, String> written = new HashMap<>();
    Function<RexNode, String> operands =
        node ->
            written.computeIfAbsent(
                node, unused -> operand(node, row, filter, modifiers.distinct()));
    List<String> arguments = call.arguments().stream().map(operands).toList();
    StringBuilder sql = new StringBuilder(opening(call, arguments));
    if (!modifiers.order().isEmpty()) {
      sql.append(" ORDER BY ").append(sortKeys(modifiers.order(), operands));
    } else if (ordinal != null && showsRowOrder(call)) {
      sql.append(" ORDER BY ").append(ordinal);
    }
    sql.append(modifiers.ignoreNulls() ? " IGNORE NULLS)" : ")");
    if (filter != null) {
      sql.append(" FILTER (WHERE ").append(filter).append(')');
    }
    if (modifiers.window() != null) {
      sql.append(" OVER (").append(window(modifiers.window(), row)).append(')');
    }
    return Sql.cast(sql.toString(), call.dataType());
  }

  /** DuckDB computes an operand for the rows that FILTER rejects too. */
  private String operand(
      RexNode node, List<String> row, @Nullable String filter, boolean distinct) {
    String sql = expressions.write(node, row);
    if (filter != null && Expressions.canFail(node)) {
      sql = "(CASE WHEN " + filter + " THEN " + sql + " END)";
    }
    return distinct ? Keys.canonical(sql, SparkType.typeOf(node)) : sql;
  }

  /**
   * Returns the name and the arguments. An extreme of nested values needs Spark's order. One of
   * floats must not be taken from a file's statistics, which are only bounds: NaN above, and -0.0
   * for 0.0.
   */
  private static String opening(Aggregation call, List<String> arguments) {
    String function = call.function();
    int last = arguments.size() - 1;
    DataType compared = last < 0 ? SimpleType.VOID : SparkType.typeOf(call.arguments().get(last));
    if ((compared.isNested() || compared.isFloatingPoint())
        && (function.equals("min") || function.equals("max"))) {
      return "arg_"
          + function
          + "("
          + arguments.get(0)
          + ", "
          + Keys.comparable(arguments.get(0), compared);
    } else if (function.startsWith("arg_")) {
      return function + "(" + arguments.get(0) + ", " + Keys.comparable(arguments.get(1), compared);
    }
    return function
        + (call.modifiers().distinct() ? "(DISTINCT " : "(")
        + String.join(", ", arguments);
  }

  private String window(Window window, List<String> row) {
    StringJoiner sql = new StringJoiner(" ");
    if (!window.partition().isEmpty()) {
      sql.add("PARTITION BY " + String.join(", ", expressions.writeAll(window.partition(), row)));
    }
    if (!window.order().isEmpty()) {
      sql.add("ORDER BY " + sortKeys(window.order(), key -> expressions.write(key, row)));
    }
    Window.Frame frame = window.frame();
    boolean overTime =
        !frame.countsRows()
            && !window.order().isEmpty()
            && SparkType.typeOf(window.order().get(0).expression()).isDatetime();
    return sql.add(frame.countsRows() ? "ROWS" : "RANGE")
        .add(
            "BETWEEN "
                + bound(frame.start(), overTime, row)
                + " AND "
                + bound(frame.end(), overTime, row))
        .toString();
  }

  private String bound(Window.Bound bound, boolean overTime, List<String> row) {
    String edge = bound.edge().name().replace('_', ' ');
    Literal offset = bound.offset();
    if (offset == null) {
      return edge;
    } else if (bound.micros() != null) {
      return "to_microseconds(" + expressions.write(bound.micros(), row) + ") " + edge;
    }
    String amount = Sql.literal(offset.dataType(), offset.value());
    return (overTime ? interval(amount, offset.dataType()) : amount) + " " + edge;
  }

  private static String interval(String amount, DataType type) {
    return switch (type.kind()) {
      case YEAR_MONTH_INTERVAL -> "to_months(" + amount + ")";
      case DAY_TIME_INTERVAL -> "to_microseconds(" + amount + ")";
      case CALENDAR_INTERVAL ->
          "(to_months((%1$s).f0) + to_days((%1$s).f1) + to_microseconds((%1$s).f2))"
              .formatted(amount);
      default -> "to_days(" + amount + ")";
    };
  }

  private static String sortKeys(List<SortKey> keys, Function<RexNode, String> writer) {
    return keys.stream()
        .map(
            key ->
                Keys.sortKey(
                    writer.apply(key.expression()),
                    SparkType.typeOf(key.expression()),
                    key.descending(),
                    key.nullsFirst()))
        .collect(Collectors.joining(", "));
  }
}
