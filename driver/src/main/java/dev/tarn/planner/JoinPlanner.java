package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.Subquery;
import dev.tarn.function.FunctionContext;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.rel.Operators;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.ExpressionResolver;
import dev.tarn.planner.resolve.Lookup;
import dev.tarn.planner.resolve.Scope;
import dev.tarn.planner.resolve.Suggestions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;

/** Plans one join. */
final class JoinPlanner {
  private final QueryPlanner planner;
  private final Query.Join join;
  private final Rows left;
  private final Rows right;

  JoinPlanner(QueryPlanner planner, Query.Join join) {
    this.planner = planner;
    this.join = join;
    this.left = planner.plan(join.left());
    this.right =
        join.lateral()
            ? new QueryPlanner(
                    planner
                        .environment()
                        .inside(
                            Enclosing.of(
                                Lookup.of(left.columns(), planner.settings()), left.columns())))
                .plan(join.right())
            : planner.plan(join.right());
  }

  Rows plan() {
    if (join.lateral() && !join.using().isEmpty()) {
      throw join.position()
          .mark(Condition.UNSUPPORTED_FEATURE.error("A LATERAL join cannot have USING. Use ON."));
    } else if (join.lateral()
        && join.kind() != Query.JoinKind.INNER
        && join.kind() != Query.JoinKind.LEFT) {
      throw join.position()
          .mark(
              Condition.INVALID_LATERAL_JOIN_TYPE.error(
                  "A LATERAL join must be INNER, LEFT or CROSS."));
    } else if (join.natural() || !join.using().isEmpty()) {
      return ExpressionResolver.at(
          join.position(), () -> using(join.natural() ? sharedNames() : join.using()));
    }
    List<Attribute> both =
        Stream.concat(left.columns().stream(), right.columns().stream()).toList();
    RexNode condition =
        join.condition() == null
            ? Literal.TRUE
            : planner.rowCondition(join.condition(), Scope.of(both, planner.settings()), "ON");
    if (!Expressions.isDeterministic(condition) && !join.lateral()) {
      throw Condition.INVALID_NON_DETERMINISTIC_EXPRESSIONS.error(
          "ON cannot hold a random value. Compute that in a sub-query.");
    } else if (Expressions.contains(
        condition,
        node ->
            node instanceof Subquery subquery
                && subquery.form() != Subquery.Form.SCALAR
                && reads(subquery, left)
                && reads(subquery, right))) {
      throw Condition.UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.error(
          "A sub-query in ON can use the columns of only one side. Put it in WHERE.");
    } else if (join.lateral()
        && !(Expressions.isDeterministic(condition) && Plans.isDeterministic(right.operator()))
        && !Plans.hasOneRowAtMost(left.operator())) {
      throw Condition.UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.error(
          "A LATERAL join cannot draw a random value if its left side can have several rows. Draw it on that side.");
    }
    return new Rows(operator(condition), keepsRight() ? both : left.columns());
  }

  private boolean reads(Subquery subquery, Rows side) {
    return planner.correlations(subquery.query()).stream()
        .anyMatch(term -> Plans.columns(side.operator()).contains(term.node()));
  }

  private boolean keepsRight() {
    return join.kind() != Query.JoinKind.SEMI && join.kind() != Query.JoinKind.ANTI;
  }

  private RelNode operator(RexNode condition) {
    return Operators.join(
        left.operator(),
        right.operator(),
        JoinRelType.valueOf(join.kind().name()),
        condition,
        join.lateral());
  }

  /** A name counts as often as both sides have it. */
  private List<String> sharedNames() {
    List<Attribute> unmatched = new ArrayList<>(right.visible());
    List<String> shared = new ArrayList<>();
    for (Attribute column : left.visible()) {
      unmatched.stream()
          .filter(other -> planner.settings().sameName(other.name(), column.name()))
          .findFirst()
          .ifPresent(
              match -> {
                unmatched.remove(match);
                shared.add(column.name());
              });
    }
    return shared;
  }

  /** Each key comes first and once. The two sides' own keys stay in reach of qualified names. */
  private Rows using(List<String> names) {
    FunctionContext functions = planner.functions();
    List<Attribute> columns = new ArrayList<>();
    Set<Attribute> keys = new HashSet<>();
    Map<RexNode, ColumnRef> merged = new LinkedHashMap<>();
    RexNode condition = Literal.TRUE;
    for (String name : names) {
      Attribute leftKey = key(left, name, "left");
      Attribute rightKey = key(right, name, "right");
      keys.addAll(List.of(leftKey, rightKey));
      RexNode equal = functions.invoke("=", leftKey.ref(), rightKey.ref());
      condition =
          condition.equals(Literal.TRUE) ? equal : functions.invoke("and", condition, equal);
      if (join.kind() == Query.JoinKind.FULL) {
        columns.add(
            new Attribute(
                merged.computeIfAbsent(
                    functions.invoke("coalesce", leftKey.ref(), rightKey.ref()),
                    planner.analysis()::newColumn),
                leftKey.name()));
      } else {
        columns.add(
            (join.kind() == Query.JoinKind.RIGHT ? rightKey : leftKey).qualified(List.of()));
      }
    }
    for (Rows side : keepsRight() ? List.of(left, right) : List.of(left)) {
      side.columns()
          .forEach(column -> columns.add(keys.contains(column) ? column.hidden() : column));
    }
    return new Rows(Operators.extend(operator(condition), merged), columns);
  }

  private Attribute key(Rows side, String name, String which) {
    return side.visible().stream()
        .filter(column -> planner.settings().sameName(column.name(), name))
        .findFirst()
        .orElseThrow(
            () ->
                Condition.UNRESOLVED_USING_COLUMN_FOR_JOIN.error(
                    "The "
                        + which
                        + " side of the join has no column "
                        + Quoting.name(name)
                        + "."
                        + Suggestions.didYouMean(
                            name, side.visible().stream().map(Attribute::name).toList())));
  }
}
