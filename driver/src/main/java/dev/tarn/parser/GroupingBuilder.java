package dev.tarn.parser;

import dev.tarn.api.Condition;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AggregationClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GroupByClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GroupingAnalyticsContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GroupingElementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GroupingSetContext;

/** Reads GROUP BY, and spells out the sets of ROLLUP, CUBE and GROUPING SETS. */
final class GroupingBuilder {
  private static final int MAX_SETS = 4096;

  private final ExpressionBuilder expressions;

  GroupingBuilder(ExpressionBuilder expressions) {
    this.expressions = expressions;
  }

  Query.Grouping grouping(AggregationClauseContext node) {
    if (node.groupByClause().isEmpty()) {
      List<Expr> keys = expressions.items(node.groupingExpressions);
      List<List<Expr>> singles = keys.stream().map(List::of).toList();
      return new Query.Grouping(
          keys,
          node.kind == null
              ? null
              : node.ROLLUP() != null
                  ? rollup(singles)
                  : node.CUBE() != null ? cube(singles) : sets(node.groupingSet()));
    }
    List<Expr> keys = new ArrayList<>();
    List<List<Expr>> sets = List.of(List.of());
    boolean analytic = false;
    for (GroupByClauseContext clause : node.groupByClause()) {
      analytic |= clause.groupingAnalytics() != null;
      List<List<Expr>> choices =
          clause.groupingAnalytics() == null
              ? List.of(List.of(expressions.key(clause.expression())))
              : analytics(clause.groupingAnalytics());
      choices.forEach(keys::addAll);
      sets = product(sets, choices);
    }
    return new Query.Grouping(keys, analytic ? sets : null);
  }

  private List<List<Expr>> analytics(GroupingAnalyticsContext node) {
    if (node.SETS() == null) {
      return node.ROLLUP() != null
          ? rollup(sets(node.groupingSet()))
          : cube(sets(node.groupingSet()));
    }
    List<List<Expr>> all = new ArrayList<>();
    for (GroupingElementContext element : node.groupingElement()) {
      all.addAll(
          element.groupingAnalytics() != null
              ? analytics(element.groupingAnalytics())
              : sets(List.of(element.groupingSet())));
    }
    return all;
  }

  private List<List<Expr>> sets(List<GroupingSetContext> nodes) {
    return nodes.stream().map(set -> expressions.keys(set.expression())).toList();
  }

  private static List<List<Expr>> rollup(List<List<Expr>> parts) {
    return IntStream.rangeClosed(0, parts.size())
        .mapToObj(
            dropped ->
                parts.subList(0, parts.size() - dropped).stream().flatMap(List::stream).toList())
        .toList();
  }

  private static List<List<Expr>> cube(List<List<Expr>> parts) {
    List<List<Expr>> sets = List.of(List.of());
    for (List<Expr> part : parts) {
      sets = product(sets, List.of(part, List.of()));
    }
    return sets;
  }

  private static List<List<Expr>> product(List<List<Expr>> left, List<List<Expr>> right) {
    if ((long) left.size() * right.size() > MAX_SETS) {
      throw Condition.LIMIT_EXCEEDED.error("A query has at most " + MAX_SETS + " grouping sets.");
    }
    return left.stream()
        .flatMap(
            first ->
                right.stream()
                    .map(second -> Stream.concat(first.stream(), second.stream()).toList()))
        .toList();
  }
}
