package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.function.datetime.TimeWindowFunction;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Parts;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.ExpressionResolver;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Plans a SELECT that may call {@code window} or {@code session_window}. The call joins each row of
 * FROM to its windows, and then stands for the column that this adds.
 */
final class TimeWindows {
  private static final Set<String> NAMES =
      Set.of(TimeWindowFunction.NAME, TimeWindowFunction.SESSION);

  private final List<Expr.Invocation> calls = new ArrayList<>();

  private TimeWindows() {}

  static Rows plan(
      QueryPlanner planner, Query.Select select, Rows from, List<Expr.SortItem> order) {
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
    Rows rows = windows.addColumn(planner, from);
    if (windows.name().equals(TimeWindowFunction.SESSION)) {
      rows = new Sessions(planner, rows).mergedFor(rewritten);
    }
    return new SelectPlanner(planner, rewritten, rows).plan(rewrittenOrder);
  }

  private String name() {
    return calls.get(0).name();
  }

  /** The new column comes last, and hides any that an inner query made under the same name. */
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
    List<Attribute> kept =
        from.columns().stream()
            .map(
                column ->
                    planner.settings().sameName(column.name(), name()) ? column.hidden() : column)
            .toList();
    return new GeneratorPlanner(planner)
        .generate(
            new Rows(from.operator(), kept),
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
              sets == null ? null : sets.stream().map(this::rewrite).toList(),
              grouping.isPiped());
    }
    List<Expr> items = rewrite(select.items());
    Expr having = select.having() == null ? null : rewrite(select.having());
    return new Query.Select(
        select.input(),
        items.stream()
            .map(item -> item instanceof Expr.Star star ? withoutWindow(star) : item)
            .toList(),
        select.distinct(),
        grouping,
        having,
        select.qualify());
  }

  private List<Expr> rewrite(List<Expr> expressions) {
    return expressions.stream().map(this::rewrite).toList();
  }

  private Expr rewrite(Expr expression) {
    if (expression instanceof Expr.Invocation call
        && NAMES.contains(call.name())
        && call.clauses().equals(Expr.Clauses.NONE)) {
      calls.add(call);
      return new Expr.Name(List.of(call.name()), call.position());
    }
    return Parts.map(expression, this::rewrite);
  }

  private Expr withoutWindow(Expr.Star star) {
    return star.qualifier().isEmpty() && !calls.isEmpty()
        ? new Expr.Star(
            List.of(),
            Stream.concat(star.except().stream(), Stream.of(List.of(name()))).toList(),
            star.position())
        : star;
  }
}
