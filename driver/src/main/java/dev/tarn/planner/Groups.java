package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SharedValue;
import dev.tarn.expression.Subquery;
import dev.tarn.function.FunctionContext;
import dev.tarn.function.core.GroupingFunctions;
import dev.tarn.planner.rel.InlineRows;
import dev.tarn.planner.rel.Operators;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.rel.UsedColumns;
import dev.tarn.setting.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Builds a grouping from the expressions that will read it, and rewrites those to do so. */
final class Groups {
  private final Analysis analysis;
  private final FunctionContext functions;
  private final Rows input;
  private final Set<RexNode> fields;
  private final GroupKeys grouping;
  private final ColumnRef setNumber;
  private final Set<RexNode> required = new HashSet<>();
  private final Map<RexNode, ColumnRef> keys = new LinkedHashMap<>();
  private final Map<RexNode, ColumnRef> aggregates = new LinkedHashMap<>();

  Groups(QueryPlanner planner, Rows input, GroupKeys grouping) {
    this.analysis = planner.analysis();
    this.functions = planner.functions();
    this.input = input;
    this.fields = new HashSet<>(Plans.columns(input.operator()));
    this.grouping = grouping;
    this.setNumber = analysis.newColumn(SimpleType.INT);
    // A column keeps its id as a key, so that a correlated sub-query still finds it.
    grouping
        .keys()
        .forEach(
            key -> keys.put(key, fields.contains(key) ? (ColumnRef) key : analysis.newColumn(key)));
  }

  /** Takes the expression's aggregates in, and refuses a column that is outside them and no key. */
  void require(RexNode expression, Condition ungrouped) {
    if (grouping.find(expression) != null) {
      return;
    } else if (Aggregation.isGrouped(expression)) {
      add((Aggregation) expression);
      return;
    } else if (fields.contains(expression)) {
      String name =
          input.columns().stream()
              .filter(column -> column.ref().equals(expression))
              .map(column -> Quoting.name(column.name()))
              .findFirst()
              .orElse("A random value");
      throw ungrouped.error(
          name
              + " is neither in GROUP BY nor inside an aggregate. Group by it, or wrap it in"
              + " `any_value`.");
    } else if (expression instanceof SharedValue shared && required.add(shared)) {
      require(shared.definition(), ungrouped);
    } else if (expression instanceof Subquery subquery) {
      // A column that was named only inside an aggregate of this group is not read.
      UsedColumns read = new UsedColumns();
      read.addQuery(subquery.query());
      analysis.correlations(subquery.query()).stream()
          .filter(term -> term.node() instanceof ColumnRef column && read.contains(column.id()))
          .forEach(column -> require(column.node(), ungrouped));
    }
    Expressions.operands(expression).forEach(operand -> require(operand, ungrouped));
  }

  void requireOutsideSelectList(RexNode clause) {
    if (keys.isEmpty()
        && grouping.sets() != null
        && grouping.sets().size() > 1
        && Expressions.contains(clause, Groups::isGroupingFunction)) {
      throw Condition.UNSUPPORTED_GROUPING_EXPRESSION.error(
          "Over several empty grouping sets, `grouping_id` can stand only in the select list.");
    }
    require(clause, Condition.UNRESOLVED_COLUMN);
  }

  RexNode rewrite(RexNode expression) {
    return Expressions.rewrite(
        expression,
        node -> {
          if (isGroupingFunction(node)) {
            return groupingFunction((Aggregation) node);
          }
          return Aggregation.isGrouped(node)
              ? aggregates.get(node)
              : grouping.sets() == null && node instanceof Literal
                  ? node
                  : keys.get(grouping.find(node));
        });
  }

  RelNode operator() {
    List<List<RexNode>> sets = grouping.sets();
    if (sets == null || isTotalOnly()) {
      return keys.isEmpty() && aggregates.isEmpty()
          ? Operators.oneRow()
          : Operators.groupBy(input.operator(), keys, aggregates);
    }
    // Repeating each row once per set gives no total for no rows, as in Spark and unlike in SQL.
    RelNode numbers =
        new InlineRows(
            List.of(setNumber),
            IntStream.range(0, sets.size()).mapToObj(List::<@Nullable Object>of).toList());
    Map<RexNode, ColumnRef> masked = new LinkedHashMap<>();
    keys.forEach(
        (key, column) ->
            masked.put(functions.invoke("if", isInSet(key, sets), key, Literal.NULL), column));
    masked.put(setNumber, setNumber);
    return Operators.groupBy(Operators.crossJoin(input.operator(), numbers), masked, aggregates);
  }

  private boolean isTotalOnly() {
    return keys.isEmpty()
        && Objects.equals(grouping.sets(), List.of(List.of()))
        && functions.settings().isOn(Setting.TOTAL_OF_NO_ROWS);
  }

  private void add(Aggregation aggregate) {
    if (isGroupingFunction(aggregate)) {
      return;
    }
    for (RexNode operand : aggregate.getOperands()) {
      if (Expressions.contains(operand, Aggregation::isGrouped)) {
        throw Condition.NESTED_AGGREGATE_FUNCTION.error(
            "An aggregate cannot hold another. Compute the inner one in a sub-query.");
      } else if (!Expressions.isDeterministic(operand)) {
        throw Condition.AGGREGATE_FUNCTION_WITH_NONDETERMINISTIC_EXPRESSION.error(
            "An aggregate cannot hold a random value. Compute that in a sub-query.");
      } else if (Expressions.contains(operand, Aggregation::isWindowed)) {
        throw Condition.UNSUPPORTED_FEATURE.error(
            "An aggregate cannot hold a window function. Compute the window in a sub-query.");
      }
    }
    if (Expressions.contains(aggregate, Analysis::isQueryColumn)
        && !Expressions.contains(aggregate, fields::contains)) {
      throw Condition.UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.error(
          "An aggregate in a sub-query cannot be over the enclosing query's columns alone.");
    }
    aggregates.computeIfAbsent(aggregate, analysis::newColumn);
  }

  private static boolean isGroupingFunction(RexNode node) {
    return node instanceof Aggregation call
        && (call.function().equals(GroupingFunctions.GROUPING)
            || call.function().equals(GroupingFunctions.GROUPING_ID));
  }

  private RexNode groupingFunction(Aggregation call) {
    List<List<RexNode>> sets = grouping.sets();
    List<RexNode> columns =
        call.arguments().isEmpty()
            ? grouping.keys()
            : call.arguments().stream()
                .map(column -> Objects.requireNonNullElse(grouping.find(column), column))
                .toList();
    if (sets == null) {
      throw Condition.UNSUPPORTED_GROUPING_EXPRESSION.error(
          Quoting.name(call.function()) + " needs GROUPING SETS, CUBE or ROLLUP.");
    } else if (call.function().equals(GroupingFunctions.GROUPING_ID)
        && !columns.equals(grouping.keys())) {
      throw Condition.GROUPING_ID_COLUMN_MISMATCH.error(
          "`grouping_id` takes no arguments, or all the grouping columns in their order.");
    } else if (!grouping.keys().containsAll(columns)) {
      throw Condition.GROUPING_COLUMN_MISMATCH.error(
          "`grouping` takes one of the grouping columns.");
    } else if (isTotalOnly()) {
      return functions.cast(Literal.of(0L), call.dataType());
    }
    List<RexNode> branches = new ArrayList<>();
    for (int number = 0; number < sets.size(); number++) {
      long bits = 0;
      for (RexNode column : columns) {
        bits = (bits << 1) | (sets.get(number).contains(column) ? 0 : 1);
      }
      branches.addAll(
          List.of(
              functions.invoke("=", setNumber, Literal.of(number)),
              functions.cast(Literal.of(bits), call.dataType())));
    }
    return functions.invoke("when", branches);
  }

  private RexNode isInSet(RexNode key, List<List<RexNode>> sets) {
    List<RexNode> test = new ArrayList<>(List.of(setNumber));
    IntStream.range(0, sets.size())
        .filter(number -> sets.get(number).contains(key))
        .forEach(number -> test.add(Literal.of(number)));
    return test.size() == 1 ? Literal.FALSE : functions.invoke("in", test);
  }
}
