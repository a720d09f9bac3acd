package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.function.datetime.TimeWindowFunction;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.resolve.ExpressionResolver;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Plans a SELECT that may call {@code window}. The call joins each row of FROM to its windows, and
 * then stands for the column that this adds.
 */
final class TimeWindows {
  private static final String NAME = TimeWindowFunction.NAME;

  private final List<Expr.Invocation> calls = new ArrayList<>();

  private TimeWindows() {}

  static Rows plan(QueryPlanner planner, Query.Select select, List<Expr.SortItem> order) {
    Rows from = planner.plan(select.input());
    TimeWindows windows = new TimeWindows();
    Query.Select rewritten = windows.rewrite(select);
    if (windows.calls.isEmpty()) {
      return new SelectPlanner(planner, select, from).plan(order);
    }
    List<Expr.SortItem> rewrittenOrder =
        order.stream()
            .map(
                item ->
                    new Expr.SortItem(
                        windows.rewrite(item.value()), item.descending(), item.nullsFirst()))
            .toList();
    return new SelectPlanner(planner, rewritten, windows.addColumn(planner, from))
        .plan(rewrittenOrder);
  }

  private Rows addColumn(QueryPlanner planner, Rows from) {
    List<ExpressionResolver.Generator> generators =
        calls.stream()
            .map(call -> planner.resolver().generator(call, planner.scope(from)).orElseThrow())
            .distinct()
            .toList();
    if (generators.size() > 1) {
      throw Condition.INVALID_OPERATION.error(
          "A SELECT can use only one time window. Put the others in sub-queries.");
    }
    return GeneratorPlanner.generate(
        from,
        generators.get(0),
        new GeneratorPlanner(planner).columns(generators.get(0), List.of()));
  }

  private Query.Select rewrite(Query.Select select) {
    Query.Grouping grouping = select.grouping();
    if (grouping != null) {
      List<List<Expr>> sets = grouping.sets();
      grouping =
          new Query.Grouping(
              rewrite(grouping.keys()),
              sets == null ? null : sets.stream().map(this::rewrite).toList());
    }
    return new Query.Select(
        select.input(),
        select.items().stream()
            .map(item -> item instanceof Expr.Star star ? withoutWindow(star) : rewrite(item))
            .toList(),
        select.distinct(),
        grouping,
        select.having() == null ? null : rewrite(select.having()),
        select.qualify());
  }

  private List<Expr> rewrite(List<Expr> expressions) {
    return expressions.stream().map(this::rewrite).toList();
  }

  private Expr rewrite(Expr expression) {
    if (expression instanceof Expr.Invocation call
        && call.name().equals(NAME)
        && call.clauses().equals(Expr.Clauses.NONE)) {
      calls.add(call);
      return new Expr.Name(List.of(NAME), call.position());
    } else if (expression instanceof Expr.Invocation call) {
      return new Expr.Invocation(
          call.name(), rewrite(call.arguments()), call.clauses(), call.position());
    } else if (expression instanceof Expr.Field field) {
      return new Expr.Field(rewrite(field.base()), field.name(), field.position());
    } else if (expression instanceof Expr.Cast cast) {
      return new Expr.Cast(rewrite(cast.value()), cast.type(), cast.lenient(), cast.position());
    }
    return expression instanceof Expr.Aliased aliased
        ? new Expr.Aliased(rewrite(aliased.value()), aliased.names())
        : expression;
  }

  private static Expr withoutWindow(Expr.Star star) {
    return star.qualifier().isEmpty()
        ? new Expr.Star(
            List.of(),
            Stream.concat(star.except().stream(), Stream.of(List.of(NAME))).toList(),
            star.position())
        : star;
  }
}
