package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.Expressions;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.resolve.Scope;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The resolved keys of a GROUP BY.
 *
 * @param keys each key once
 * @param sets the grouping sets, or null if all the keys form the only one
 * @param ungrouped the error for a select item that uses a column outside them
 */
record GroupKeys(List<RexNode> keys, @Nullable List<List<RexNode>> sets, Condition ungrouped) {
  static GroupKeys resolve(
      QueryPlanner planner, Query.@Nullable Grouping grouping, Scope scope, SelectList list) {
    if (grouping == null) {
      return new GroupKeys(List.of(), null, Condition.MISSING_GROUP_BY);
    }
    Scope names = scope.orElse(list::find);
    if (grouping.sets() == null
        && grouping.keys().size() == 1
        && grouping.keys().get(0) instanceof Expr.Name name
        && name.isWord("all")
        && names.find(name.parts()).isEmpty()) {
      return new GroupKeys(
          list.nodes().stream()
              .filter(item -> !Expressions.contains(item, Aggregation.class::isInstance))
              .distinct()
              .toList(),
          null,
          Condition.UNRESOLVED_ALL_IN_GROUP_BY);
    }
    Function<Expr, RexNode> resolve =
        key ->
            list.byNumber(key, Condition.GROUP_BY_POS_OUT_OF_RANGE)
                .map(item -> checked(item, Condition.GROUP_BY_POS_AGGREGATE))
                .orElseGet(
                    () ->
                        checked(
                            planner.resolver().resolve(key, names).node(),
                            Condition.GROUP_BY_AGGREGATE));
    List<List<RexNode>> sets =
        grouping.sets() == null
            ? null
            : grouping.sets().stream().map(set -> set.stream().map(resolve).toList()).toList();
    return new GroupKeys(
        Stream.concat(
                grouping.keys().stream().map(resolve),
                sets == null ? Stream.empty() : sets.stream().flatMap(List::stream))
            .distinct()
            .toList(),
        Objects.equals(sets, List.of(List.of())) ? null : sets,
        Condition.MISSING_AGGREGATION);
  }

  private static RexNode checked(RexNode key, Condition onAggregate) {
    if (Expressions.contains(key, Aggregation::isGrouped)) {
      throw onAggregate.error("GROUP BY cannot hold an aggregate.");
    }
    return QueryPlanner.perRow(key, "GROUP BY");
  }
}
