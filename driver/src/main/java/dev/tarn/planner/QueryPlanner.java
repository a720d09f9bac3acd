package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SparkType;
import dev.tarn.function.FunctionContext;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.rel.Operators;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.ExpressionResolver;
import dev.tarn.planner.resolve.Lookup;
import dev.tarn.planner.resolve.Scope;
import dev.tarn.planner.resolve.Surroundings;
import dev.tarn.planner.resolve.Term;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Checkpoint;
import dev.tarn.spi.TypedValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Plans the queries of one environment, and hands each kind to the class that knows it. */
final class QueryPlanner implements Surroundings {
  private final Environment environment;
  private final Analysis analysis;
  private final ExpressionResolver resolver;
  private final Enclosing group;

  /** A sub-query that is written twice is planned once, so that it can be a grouping key. */
  private final Map<Placed, RelNode> subqueries = new HashMap<>();

  private final Map<List<Object>, RelNode> casts = new HashMap<>();

  private record Placed(Query query, List<Attribute> columnsInReach) {}

  QueryPlanner(Environment environment) {
    this(environment, Enclosing.NONE);
  }

  /** Makes a planner whose sub-queries can also use the values of a group. */
  QueryPlanner(Environment environment, Enclosing group) {
    this.environment = environment;
    this.group = group;
    this.analysis = environment.analysis();
    this.resolver = new ExpressionResolver(this);
  }

  Environment environment() {
    return environment;
  }

  Analysis analysis() {
    return analysis;
  }

  ExpressionResolver resolver() {
    return resolver;
  }

  Settings settings() {
    return environment.settings();
  }

  Scope scope(Rows rows) {
    return Scope.of(rows.columns(), settings());
  }

  Rows plan(Query query) {
    Checkpoint.pass();
    if (query instanceof Query.Select select) {
      return TimeWindows.plan(this, select, List.of());
    } else if (query instanceof Query.Ordered ordered) {
      Query.Select select =
          ordered.input() instanceof Query.Select inner
              ? inner
              : new Query.Select(ordered.input(), List.of(Expr.Star.ALL));
      return TimeWindows.plan(this, select, ordered.order());
    } else if (query instanceof Query.TableName table) {
      return ExpressionResolver.at(
          table.position(),
          () -> new TablePlanner(environment, table.withFileFacts()).plan(table.name()));
    } else if (query instanceof Query.Where where) {
      Rows input = plan(where.input());
      return input.with(
          Operators.filter(
              input.operator(), rowCondition(where.condition(), scope(input), "WHERE")));
    } else if (query instanceof Query.Renamed renamed) {
      Rows input = plan(renamed.input());
      Condition mismatch =
          renamed.input() instanceof Query.TableFunction
              ? Condition.NUM_TABLE_VALUE_ALIASES_MISMATCH
              : renamed.input() instanceof Query.ValueRows
                  ? Condition.INVALID_INLINE_TABLE
                  : Condition.ASSIGNMENT_ARITY_MISMATCH;
      return ExpressionResolver.at(
              renamed.position(), () -> input.renamed(renamed.columns(), mismatch))
          .qualified(Stream.ofNullable(renamed.name()).toList());
    } else if (query instanceof Query.Join join) {
      return new JoinPlanner(this, join).plan();
    } else if (query instanceof Query.Limited limited) {
      Rows input = plan(limited.input());
      return input.with(
          Operators.limit(
              input.operator(),
              rowCount(limited.offset(), scope(input), "OFFSET"),
              rowCount(limited.limit(), scope(input), "LIMIT")));
    } else if (query instanceof Query.Combined combined) {
      return new SetPlanner(this).plan(combined);
    } else if (query instanceof Query.WithQueries with) {
      return WithPlanner.plan(environment, with);
    } else if (query instanceof Query.ValueRows values) {
      return ExpressionResolver.at(
          values.position(), () -> new ValuesPlanner(this).plan(values.rows()));
    } else if (query instanceof Query.TableFunction function) {
      return new GeneratorPlanner(this).tableFunction(function.call());
    } else if (query instanceof Query.LateralView view) {
      return new GeneratorPlanner(this).lateralView(plan(view.input()), view);
    } else if (query instanceof Query.Pivot pivot) {
      return new PivotPlanner(this, plan(pivot.input())).pivot(pivot);
    } else if (query instanceof Query.Unpivot unpivot) {
      return new PivotPlanner(this, plan(unpivot.input())).unpivot(unpivot);
    } else if (query instanceof Query.Distributed distributed) {
      return distributed(distributed);
    } else if (query instanceof Query.Assigned assigned) {
      return assigned(assigned);
    }
    return new Rows(Operators.oneRow(), List.of());
  }

  /** Resolves a condition on single rows, where no aggregate or window can stand. */
  RexNode rowCondition(Expr condition, Scope scope, String clause) {
    RexNode node = resolver.condition(condition, scope, clause);
    refuseWindows(node, clause);
    if (Expressions.contains(node, Aggregation::isGrouped)) {
      throw (clause.equals("WHERE")
              ? Condition.INVALID_WHERE_CONDITION
              : Condition.UNSUPPORTED_EXPR_FOR_OPERATOR)
          .error(clause + " cannot hold an aggregate. Put that condition in HAVING.");
    }
    return node;
  }

  /** Refuses an aggregate or a window in an expression on single rows. */
  static RexNode perRow(RexNode node, String place) {
    if (Expressions.contains(node, Aggregation.class::isInstance)) {
      throw Condition.UNSUPPORTED_EXPR_FOR_OPERATOR.error(
          place + " cannot hold an aggregate or a window function.");
    }
    return node;
  }

  static void refuseWindows(RexNode node, String clause) {
    if (Expressions.contains(node, Aggregation::isWindowed)) {
      throw Condition.WINDOW_FUNCTION_NOT_ALLOWED_IN_CLAUSE.error(
          clause + " cannot hold a window function. Put that condition in QUALIFY.");
    }
  }

  /** Returns aligned rows whose columns are cast to these types. */
  Rows cast(Rows rows, List<DataType> types) {
    List<ColumnRef> refs = rows.refs();
    return analysis.computed(
        rows,
        IntStream.range(0, refs.size())
            .mapToObj(i -> functions().cast(refs.get(i), types.get(i)))
            .toList());
  }

  @Override
  public FunctionContext functions() {
    return environment.functions();
  }

  @Override
  public Optional<Lookup.Match> outer(List<String> name) {
    return environment.outer().names().find(name);
  }

  @Override
  public List<List<Attribute>> outerColumns() {
    return environment.outer().columns();
  }

  @Override
  public RexNode aggregate(RexNode call) {
    return environment.outer().aggregates().apply(call);
  }

  @Override
  public Optional<Lookup.Match> variable(List<String> name) {
    List<String> parts = name.stream().map(part -> part.toLowerCase(Locale.ROOT)).toList();
    for (List<String> prefix :
        List.of(List.of("system", "session"), List.of("session"), List.<String>of())) {
      int length = prefix.size();
      if (parts.size() > length && parts.subList(0, length).equals(prefix)) {
        Optional<TypedValue> value = analysis.context().variable(parts.get(length));
        Plan.Reference reference = new Plan.Reference(List.of("session", parts.get(length)), true);
        if (value.isPresent() && environment.sees().test(reference)) {
          analysis.refersTo(reference);
          return Optional.of(
              new Lookup.Match(
                  Term.named(
                      new Literal(value.get().type().erased(), value.get().value()),
                      name.get(length)),
                  length + 1));
        }
      }
    }
    return Optional.empty();
  }

  @Override
  public RelNode subquery(Query query, Scope scope) {
    return subqueries.computeIfAbsent(new Placed(query, scope.columns()), this::planSubquery);
  }

  private RelNode planSubquery(Placed placed) {
    Lookup columns = Lookup.of(placed.columnsInReach(), settings());
    List<Term> used = new ArrayList<>();
    Lookup noting =
        name -> {
          Optional<Lookup.Match> match = columns.find(name);
          match.ifPresent(column -> used.add(column.term()));
          return match;
        };
    Enclosing enclosing = Enclosing.of(noting, placed.columnsInReach()).within(group);
    Rows rows = new QueryPlanner(environment.inside(enclosing)).plan(placed.query());
    RelNode planned = analysis.aligned(rows).operator();
    analysis.correlations(planned).addAll(used);
    return planned;
  }

  @Override
  public List<Term> correlations(RelNode subquery) {
    return analysis.correlations(subquery);
  }

  @Override
  public RelNode castFields(RelNode rows, List<DataType> types) {
    return casts.computeIfAbsent(List.of(rows, types), unused -> planCast(rows, types));
  }

  private RelNode planCast(RelNode rows, List<DataType> types) {
    RelNode cast =
        cast(
                new Rows(
                    rows,
                    Plans.columns(rows).stream()
                        .map(column -> new Attribute(column, column.id()))
                        .toList()),
                types)
            .operator();
    if (!cast.equals(rows)) {
      analysis.correlations(cast).addAll(analysis.correlations(rows));
    }
    return cast;
  }

  @Override
  public boolean inserting() {
    return analysis.inserting();
  }

  private @Nullable Long rowCount(@Nullable Expr expression, Scope scope, String clause) {
    if (expression == null) {
      return null;
    }
    RexNode count = resolver.resolve(expression, scope).node();
    if (!SparkType.typeOf(count).isIntegral()
        || !Expressions.isConstant(count)
        || !(Expressions.evaluate(count) instanceof Number rows)
        || rows.longValue() < 0) {
      throw Condition.INVALID_LIMIT_LIKE_EXPRESSION.error(
          clause + " takes a constant integer that is not negative.");
    }
    return rows.longValue();
  }

  /** The keys only have to exist: as sort keys they are checked, and the sort is dropped. */
  private Rows distributed(Query.Distributed query) {
    Query unsorted =
        query.input() instanceof Query.Ordered ordered ? ordered.input() : query.input();
    plan(
        new Query.Ordered(
            unsorted,
            query.keys().stream().map(key -> new Expr.SortItem(key, false, true)).toList()));
    return plan(query.input());
  }

  private Rows assigned(Query.Assigned query) {
    Rows input = plan(query.input());
    RexNode old = resolver.resolve(query.column(), scope(input)).node();
    Windows windows = new Windows(analysis, input.operator());
    RexNode value = windows.extract(resolver.resolve(query.value(), scope(input)).node());
    if (Expressions.contains(value, Aggregation::isGrouped)) {
      throw Condition.PIPE_OPERATOR_CONTAINS_AGGREGATE_FUNCTION.error(
          "The pipe operator SET cannot hold an aggregate. Use AGGREGATE.");
    }
    ColumnRef replacement = analysis.newColumn(value);
    List<Attribute> columns = new ArrayList<>();
    for (Attribute column : input.columns()) {
      boolean replaced =
          column.isVisible()
              && column.ref().equals(old)
              && settings().sameName(column.name(), query.column().parts().get(0));
      columns.addAll(
          replaced
              ? List.of(new Attribute(replacement, column.name()), column.hidden())
              : List.of(column));
    }
    return new Rows(Operators.extend(windows.operator(), Map.of(value, replacement)), columns);
  }
}
