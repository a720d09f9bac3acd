package dev.tarn.planner;

import static dev.tarn.expression.Window.Bound.CURRENT_ROW;
import static dev.tarn.expression.Window.Bound.FIRST_ROW;
import static dev.tarn.expression.Window.Bound.LAST_ROW;

import dev.tarn.api.Condition;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SortKey;
import dev.tarn.expression.Window;
import dev.tarn.function.Argument;
import dev.tarn.function.FunctionContext;
import dev.tarn.function.collection.Extraction;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.rel.Operators;
import dev.tarn.planner.resolve.Attribute;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Merges the session windows that touch or overlap, among rows with the same other group keys. */
final class Sessions {
  private static final Window.Frame ROWS_BEFORE =
      new Window.Frame(true, FIRST_ROW, new Window.Bound(Window.Edge.PRECEDING, Literal.of(1)));
  private static final Window.Frame SO_FAR = new Window.Frame(false, FIRST_ROW, CURRENT_ROW);
  private static final Window.Frame ALL = new Window.Frame(true, FIRST_ROW, LAST_ROW);

  private final QueryPlanner planner;
  private final FunctionContext functions;
  private final List<Attribute> columns;
  private final Attribute own;
  private RelNode operator;

  /** Takes rows whose last column is the window of the row alone. */
  Sessions(QueryPlanner planner, Rows rows) {
    this.planner = planner;
    this.functions = planner.functions();
    this.columns = new ArrayList<>(rows.columns());
    this.own = columns.get(columns.size() - 1);
    this.operator = rows.operator();
  }

  /** Returns the rows with each window widened to its session, if the SELECT groups by it. */
  Rows mergedFor(Query.Select select) {
    Rows rows = new Rows(operator, columns);
    GroupKeys grouping =
        GroupKeys.resolve(
            planner,
            select.grouping(),
            planner.scope(rows),
            new SelectList(planner, rows, select.items()));
    List<RexNode> others = new ArrayList<>(grouping.keys());
    others.remove(own.ref());
    if (grouping.sets() != null
        || others.stream()
            .anyMatch(
                key ->
                    !Expressions.isDeterministic(key)
                        || Expressions.contains(key, own.ref()::equals))) {
      throw Condition.NOT_SUPPORTED.error(
          "GROUP BY takes `session_window` as a whole key, beside no grouping sets or random keys.");
    } else if (grouping.find(own.ref()) == null) {
      return rows;
    }
    columns.set(columns.size() - 1, own.with(session(others)));
    return new Rows(operator, columns);
  }

  private ColumnRef session(List<RexNode> keys) {
    RexNode start = Extraction.field(own.ref(), 0);
    RexNode end = Extraction.field(own.ref(), 1);
    List<SortKey> byStart = List.of(SortKey.ascending(start));
    RexNode reached = latest(end, new Window(keys, byStart, ROWS_BEFORE));
    RexNode opening =
        functions.invoke("if", functions.invoke("<=", start, reached), Literal.NULL, start);
    RexNode opened = latest(opening, new Window(keys, byStart, SO_FAR));
    List<RexNode> session = Stream.concat(keys.stream(), Stream.of(opened)).toList();
    RexNode closed = latest(end, new Window(session, List.of(), ALL));
    return add(
        functions.invoke("named_struct", Literal.of("start"), opened, Literal.of("end"), closed));
  }

  private RexNode latest(RexNode time, Window window) {
    return add(
        functions.resolve(
            "max",
            List.of(new Argument.Value(time, null)),
            new Aggregation.Modifiers(false, Aggregation.Nulls.UNSTATED, null, List.of(), window)));
  }

  private ColumnRef add(RexNode value) {
    ColumnRef column = planner.analysis().newColumn(value);
    operator = Operators.extend(operator, Map.of(value, column));
    return column;
  }
}
