package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.StructField;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SortKey;
import dev.tarn.expression.SparkType;
import dev.tarn.expression.Subquery;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.rel.Operators;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.ExpressionResolver;
import dev.tarn.planner.resolve.Lookup;
import dev.tarn.planner.resolve.Scope;
import dev.tarn.planner.resolve.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Plans one SELECT with its ORDER BY. Every clause is first resolved against the rows of FROM. The
 * stages then follow in order, each rewriting the later clauses to read its result: grouping,
 * HAVING, generators, windows, QUALIFY, the select list, DISTINCT and the sort. After a grouping,
 * the windows of the select list come before its generators.
 */
final class SelectPlanner {
  private final QueryPlanner planner;
  private final Analysis analysis;
  private final Query.Select select;
  private final Rows from;
  private final Scope scope;
  private final SelectList list;

  SelectPlanner(QueryPlanner planner, Query.Select select, Rows from) {
    this.planner = planner;
    this.analysis = planner.analysis();
    this.select = select;
    this.from = from;
    this.scope = planner.scope(from);
    this.list = new SelectList(planner, from, select.items());
  }

  Rows plan(List<Expr.SortItem> order) {
    GroupKeys keys = GroupKeys.resolve(planner, select.grouping(), scope, list);
    requireAggregatesInPipe();
    GroupValues groupValues = new GroupValues(analysis, list);
    RexNode having =
        select.having() == null
            ? null
            : new HavingResolver(planner, scope, keys).resolve(select.having(), list, groupValues);
    RexNode qualify = select.qualify() == null ? null : qualify(select.qualify());
    List<SortKey> sortKeys = sortKeys(order);
    List<RexNode> later =
        Stream.concat(Stream.ofNullable(qualify), sortKeys.stream().map(SortKey::expression))
            .toList();

    UnaryOperator<RexNode> grouped = UnaryOperator.identity();
    Windows windows;
    if (select.grouping() != null
        || having != null
        || anyContains(list.nodes(), Aggregation::isGrouped)
        || anyContains(list.generatorArrays(), Aggregation::isGrouped)) {
      Groups groups = new Groups(planner, new Rows(list.input(), from.columns()), keys);
      Stream.concat(list.nodes().stream(), list.generatorArrays().stream())
          .forEach(item -> groups.require(item, keys.ungrouped()));
      Stream.of(Stream.ofNullable(having), groupValues.used().keySet().stream(), later.stream())
          .flatMap(Function.identity())
          .forEach(clause -> groups.requireOutsideSelectList(clause));
      grouped = groups::rewrite;
      windows = afterGrouping(groups, groupValues, having);
    } else if (anyContains(later, Aggregation::isGrouped)) {
      boolean inQualify = qualify != null && Expressions.contains(qualify, Aggregation::isGrouped);
      throw (inQualify
              ? Condition.QUALIFY_AGGREGATE_NOT_ALLOWED
              : Condition.UNSUPPORTED_EXPR_FOR_OPERATOR)
          .error("ORDER BY and QUALIFY can hold an aggregate only if the query groups its rows.");
    } else {
      windows = new Windows(analysis, list.generate(list.input(), grouped));
    }

    List<RexNode> values = list.nodes().stream().map(grouped).map(windows::extract).toList();
    if (qualify != null) {
      RexNode condition = windows.extract(grouped.apply(qualify));
      windows.continueFrom(Operators.filter(windows.operator(), condition));
    }
    List<SortKey> finalKeys = new ArrayList<>();
    for (SortKey key : sortKeys) {
      finalKeys.add(key.with(windows.extract(grouped.apply(key.expression()))));
    }
    return output(windows.operator(), values, finalKeys);
  }

  private void requireAggregatesInPipe() {
    Query.Grouping grouping = select.grouping();
    if (grouping != null
        && grouping.isPiped()
        && !list.nodes().stream()
            .skip(grouping.keys().size())
            .allMatch(item -> Expressions.contains(item, Aggregation::isGrouped))) {
      throw Condition.PIPE_OPERATOR_AGGREGATE_EXPRESSION_CONTAINS_NO_AGGREGATE_FUNCTION.error(
          "Each item of the pipe operator AGGREGATE needs an aggregate. The keys are in its result already.");
    }
  }

  /** Applies HAVING, the windows of the select list, and its generators. */
  private Windows afterGrouping(Groups groups, GroupValues groupValues, @Nullable RexNode having) {
    RelNode rows = groups.operator();
    for (Map.Entry<RexNode, ColumnRef> value : groupValues.used().entrySet()) {
      RexNode computed = groups.rewrite(list.requireUngenerated(value.getKey(), "A sub-query"));
      rows = Operators.extend(rows, Map.of(computed, value.getValue()));
    }
    if (having != null && !list.isGenerated(having)) {
      rows = Operators.filter(rows, groups.rewrite(having));
    }
    Windows windows = new Windows(analysis, rows);
    if (!list.generatorArrays().isEmpty()) {
      list.nodes().stream()
          .filter(item -> Expressions.contains(item, Aggregation::isWindowed))
          .map(item -> groups.rewrite(list.requireUngenerated(item, "A window function")))
          .forEach(windows::extract);
      windows.continueFrom(list.generate(windows.operator(), groups::rewrite));
    }
    if (having != null && list.isGenerated(having)) {
      windows.continueFrom(Operators.filter(windows.operator(), groups.rewrite(having)));
    }
    return windows;
  }

  private RexNode qualify(Expr written) {
    RexNode condition =
        planner.resolver().condition(written, aliasesFirst(list::findOnce), "QUALIFY");
    if (!Expressions.contains(condition, Aggregation::isWindowed)
        && !anyContains(list.nodes(), Aggregation::isWindowed)) {
      throw Condition.QUALIFY_REQUIRES_WINDOW_FUNCTION.error(
          "QUALIFY needs a window function, in itself or in the select list. Use WHERE or HAVING.");
    }
    return condition;
  }

  /**
   * A name means an item of the select list, unless it starts with a table's name, or only a column
   * of FROM can be meant.
   */
  private Scope aliasesFirst(Lookup items) {
    return scope.preferring(
        name -> {
          if ((name.size() > 1 && scope.find(name).filter(match -> match.parts() > 1).isPresent())
              || (list.isAmbiguous(name.get(0)) && isOneColumn(name))) {
            return Optional.empty();
          }
          return items
              .find(name)
              .filter(item -> item.fits(name, planner.settings()) || !isOneColumn(name));
        });
  }

  private boolean isOneColumn(List<String> name) {
    return from.visible().stream()
            .filter(column -> planner.settings().sameName(column.name(), name.get(0)))
            .count()
        == 1;
  }

  private List<SortKey> sortKeys(List<Expr.SortItem> order) {
    Scope names = aliasesFirst(list::find).withoutUserFunctions("a key to sort or distribute by");
    List<SortKey> keys = new ArrayList<>();
    for (Expr.SortItem item : order) {
      boolean all =
          order.size() == 1
              && item.value() instanceof Expr.Name name
              && name.isWord("all")
              && names.find(name.parts()).isEmpty();
      List<RexNode> nodes =
          all
              ? list.nodes()
              : List.of(
                  SelectList.byNumber(
                          item.value(), list.nodes(), Condition.ORDER_BY_POS_OUT_OF_RANGE)
                      .orElseGet(() -> planner.resolver().resolve(item.value(), names).node()));
      if (nodes.stream()
          .anyMatch(
              node ->
                  !list.nodes().contains(node)
                      && Expressions.contains(
                          node,
                          part ->
                              part instanceof Subquery subquery
                                  && subquery.form() != Subquery.Form.SCALAR))) {
        throw Condition.UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.error(
            "ORDER BY cannot hold IN or EXISTS with a sub-query. Put that in the select list.");
      }
      nodes.forEach(
          node ->
              keys.add(
                  new SortKey(
                      ExpressionResolver.requireOrderable(node, "ORDER BY"),
                      item.descending(),
                      item.nullsFirst())));
    }
    return keys;
  }

  private Rows output(RelNode rows, List<RexNode> values, List<SortKey> sortKeys) {
    Set<RexNode> fields = new HashSet<>(Plans.columns(rows));
    Map<ColumnRef, RexNode> projected = new LinkedHashMap<>();
    Map<RexNode, ColumnRef> byValue = new HashMap<>();
    Function<RexNode, ColumnRef> add =
        value -> {
          ColumnRef column = fields.contains(value) ? (ColumnRef) value : analysis.newColumn(value);
          projected.put(column, value);
          byValue.putIfAbsent(value, column);
          return column;
        };
    List<Attribute> columns =
        IntStream.range(0, values.size())
            .mapToObj(i -> attribute(list.items().get(i), add.apply(values.get(i))))
            .toList();
    if (select.distinct()) {
      SetPlanner.requireComparable(
          values.stream().map(SparkType::typeOf).toList(), "SELECT DISTINCT");
      return sortDistinct(
          new Rows(Operators.distinct(project(rows, projected)), columns),
          sortKeys,
          byValue,
          fields);
    }
    List<SortKey> keys =
        sortKeys.stream()
            .map(
                key ->
                    key.with(
                        byValue.containsKey(key.expression())
                            ? byValue.get(key.expression())
                            : add.apply(key.expression())))
            .toList();
    RelNode result = project(rows, projected);
    return new Rows(keys.isEmpty() ? result : Operators.sort(result, keys), columns);
  }

  /** After DISTINCT, only the select list is left to sort by. */
  private Rows sortDistinct(
      Rows distinct, List<SortKey> sortKeys, Map<RexNode, ColumnRef> byValue, Set<RexNode> gone) {
    Map<RexNode, ColumnRef> computed = new LinkedHashMap<>();
    List<SortKey> keys = new ArrayList<>();
    for (SortKey key : sortKeys) {
      RexNode value =
          Expressions.rewrite(
              key.expression(),
              node -> {
                if (!byValue.containsKey(node) && gone.contains(node)) {
                  throw Condition.UNRESOLVED_COLUMN.error(
                      "After SELECT DISTINCT, ORDER BY can use only the columns of the select list.");
                }
                return node instanceof Literal ? node : byValue.get(node);
              });
      keys.add(
          key.with(
              distinct.refs().contains(value)
                  ? value
                  : computed.computeIfAbsent(value, analysis::newColumn)));
    }
    return keys.isEmpty()
        ? distinct
        : distinct.with(Operators.sort(Operators.extend(distinct.operator(), computed), keys));
  }

  private static RelNode project(RelNode rows, Map<ColumnRef, RexNode> projected) {
    return Operators.project(
        rows, List.copyOf(projected.values()), List.copyOf(projected.keySet()));
  }

  private static Attribute attribute(Term item, ColumnRef ref) {
    Attribute source = item.column();
    if (source == null) {
      return new Attribute(
          ref,
          new StructField(item.resultName(), ref.dataType()),
          List.of(),
          item.name() == null && !(item.node() instanceof Literal)
              ? Attribute.Exposure.LABELLED
              : Attribute.Exposure.NAMED);
    }
    return source.name().equals(item.name())
        ? source.with(ref)
        : source.with(ref).renamed(item.resultName()).qualified(List.of());
  }

  private static boolean anyContains(List<RexNode> nodes, Predicate<RexNode> test) {
    return nodes.stream().anyMatch(node -> Expressions.contains(node, test));
  }
}
