package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.SimpleType;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SparkType;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import dev.tarn.parser.ast.QueryVisitor;
import dev.tarn.planner.rel.Operators;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.ExpressionResolver;
import dev.tarn.planner.resolve.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Plans the simple kinds of query, and hands each other kind to the class that knows it. */
final class ClausePlanner implements QueryVisitor<Rows> {
  private final QueryPlanner planner;

  ClausePlanner(QueryPlanner planner) {
    this.planner = planner;
  }

  @Override
  public Rows visit(Query.OneRow query) {
    return new Rows(Operators.oneRow(), List.of());
  }

  @Override
  public Rows visit(Query.TableName table) {
    return ExpressionResolver.at(
        table.position(),
        () -> new TablePlanner(planner.environment(), table.withFileFacts()).plan(table));
  }

  @Override
  public Rows visit(Query.ValueRows values) {
    return ExpressionResolver.at(
        values.position(), () -> new ValuesPlanner(planner).plan(values.rows()));
  }

  @Override
  public Rows visit(Query.TableFunction function) {
    return new GeneratorPlanner(planner).tableFunction(function.call());
  }

  @Override
  public Rows visit(Query.Renamed renamed) {
    Rows input = planner.plan(renamed.input());
    Condition mismatch =
        renamed.input() instanceof Query.TableFunction
            ? Condition.NUM_TABLE_VALUE_ALIASES_MISMATCH
            : renamed.input() instanceof Query.ValueRows
                ? Condition.INVALID_INLINE_TABLE
                : Condition.ASSIGNMENT_ARITY_MISMATCH;
    return ExpressionResolver.at(
            renamed.position(), () -> input.renamed(renamed.columns(), mismatch))
        .qualified(Stream.ofNullable(renamed.name()).toList());
  }

  @Override
  public Rows visit(Query.Join join) {
    return new JoinPlanner(planner, join).plan();
  }

  @Override
  public Rows visit(Query.LateralView view) {
    return new GeneratorPlanner(planner).lateralView(planner.plan(view.input()), view);
  }

  @Override
  public Rows visit(Query.Where where) {
    Rows input = planner.plan(where.input());
    return input.with(
        Operators.filter(
            input.operator(),
            planner.rowCondition(where.condition(), planner.scope(input), "WHERE")));
  }

  @Override
  public Rows visit(Query.Select select) {
    return TimeWindows.plan(planner, select, planner.plan(select.input()), List.of());
  }

  @Override
  public Rows visit(Query.Ordered ordered) {
    Query.Select select = asSelect(ordered.input());
    return TimeWindows.plan(planner, select, planner.plan(select.input()), ordered.order());
  }

  /** The keys only have to exist: as sort keys they are checked, and the sort is dropped. */
  @Override
  public Rows visit(Query.Distributed query) {
    Query.Ordered ordered =
        query.input() instanceof Query.Ordered sorted
            ? sorted
            : new Query.Ordered(query.input(), List.of());
    Query.Select select = asSelect(ordered.input());
    Rows from = planner.plan(select.input());
    TimeWindows.plan(
        planner,
        select,
        from,
        query.keys().stream().map(key -> new Expr.SortItem(key, false, true)).toList());
    return TimeWindows.plan(planner, select, from, ordered.order());
  }

  @Override
  public Rows visit(Query.Limited limited) {
    Rows input = planner.plan(limited.input());
    Scope scope = planner.scope(input);
    return input.with(
        Operators.limit(
            input.operator(),
            rowCount(limited.offset(), scope, "OFFSET"),
            rowCount(limited.limit(), scope, "LIMIT")));
  }

  @Override
  public Rows visit(Query.Combined combined) {
    return new SetPlanner(planner).plan(combined);
  }

  @Override
  public Rows visit(Query.WithQueries with) {
    return WithPlanner.plan(planner.environment(), with);
  }

  @Override
  public Rows visit(Query.Pivot pivot) {
    return new PivotPlanner(planner, planner.plan(pivot.input())).pivot(pivot);
  }

  @Override
  public Rows visit(Query.Unpivot unpivot) {
    return new PivotPlanner(planner, planner.plan(unpivot.input())).unpivot(unpivot);
  }

  @Override
  public Rows visit(Query.Assigned query) {
    Rows input = planner.plan(query.input());
    RexNode old = planner.resolver().resolve(query.column(), planner.scope(input)).node();
    Windows windows = new Windows(planner.analysis(), input.operator());
    RexNode value =
        windows.extract(planner.resolver().resolve(query.value(), planner.scope(input)).node());
    if (Expressions.contains(value, Aggregation::isGrouped)) {
      throw Condition.PIPE_OPERATOR_CONTAINS_AGGREGATE_FUNCTION.error(
          "The pipe operator SET cannot hold an aggregate. Use AGGREGATE.");
    }
    ColumnRef replacement = planner.analysis().newColumn(value);
    List<Attribute> columns = new ArrayList<>();
    for (Attribute column : input.columns()) {
      boolean replaced =
          column.isVisible()
              && column.ref().equals(old)
              && planner.settings().sameName(column.name(), query.column().parts().get(0));
      columns.addAll(
          replaced
              ? List.of(new Attribute(replacement, column.name()), column.hidden())
              : List.of(column));
    }
    return new Rows(Operators.extend(windows.operator(), Map.of(value, replacement)), columns);
  }

  private static Query.Select asSelect(Query query) {
    return query instanceof Query.Select select
        ? select
        : new Query.Select(query, List.of(Expr.Star.ALL));
  }

  private @Nullable Long rowCount(@Nullable Expr expression, Scope scope, String clause) {
    if (expression == null) {
      return null;
    }
    RexNode count =
        planner.resolver().resolve(expression, scope.withoutUserFunctions(clause)).node();
    Literal.want(count, SimpleType.INT);
    if (!SparkType.typeOf(count).isIntegral()
        || !Expressions.isConstant(count)
        || !(Expressions.evaluate(count) instanceof Number rows)
        || rows.longValue() < 0) {
      throw Condition.INVALID_LIMIT_LIKE_EXPRESSION.error(
          clause + " takes a constant integer that is not negative.");
    }
    return rows.longValue();
  }
}
