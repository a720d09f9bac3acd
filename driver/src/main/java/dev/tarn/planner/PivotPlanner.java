package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SparkType;
import dev.tarn.function.Coercion;
import dev.tarn.function.FunctionContext;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.rel.InlineRows;
import dev.tarn.planner.rel.Operators;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.Labels;
import dev.tarn.planner.resolve.Scope;
import dev.tarn.planner.resolve.Term;
import dev.tarn.value.CastMode;
import dev.tarn.value.Conversions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Plans PIVOT and UNPIVOT. */
final class PivotPlanner {
  private final QueryPlanner planner;
  private final FunctionContext functions;
  private final Rows input;
  private final Scope scope;

  PivotPlanner(QueryPlanner planner, Rows input) {
    this.planner = planner;
    this.functions = planner.functions();
    this.input = input;
    this.scope = planner.scope(input);
  }

  Rows pivot(Query.Pivot pivot) {
    List<Term> aggregates = planner.resolver().resolveAll(pivot.aggregates(), scope);
    List<RexNode> columns =
        planner.resolver().resolveAll(pivot.columns(), scope).stream().map(Term::node).toList();
    RexNode key = columns.size() == 1 ? columns.get(0) : functions.invoke("struct", columns);
    List<Attribute> kept =
        unmentioned(Stream.concat(Stream.of(key), aggregates.stream().map(Term::node)).toList());
    List<RexNode> values = new ArrayList<>(kept.stream().map(Attribute::ref).toList());
    Groups groups =
        new Groups(
            planner,
            input,
            new GroupKeys(
                values.stream().distinct().toList(), null, Condition.MISSING_AGGREGATION));
    List<Attribute> result = new ArrayList<>(kept);
    for (Expr written : pivot.values()) {
      Term value = planner.resolver().resolve(written, planner.scope(input));
      if (!Expressions.isConstant(value.node())) {
        throw Condition.NON_LITERAL_PIVOT_VALUES.error("The values of a PIVOT must be constants.");
      } else if (!Conversions.canCast(value.type(), SparkType.typeOf(key), CastMode.LEGACY)) {
        throw Condition.PIVOT_VALUE_DATA_TYPE_MISMATCH.error(
            "A PIVOT over "
                + SparkType.typeOf(key).sql()
                + " cannot have a value of type "
                + value.type().sql()
                + ".");
      }
      RexNode matches =
          functions.invoke("<=>", key, functions.cast(value.node(), SparkType.typeOf(key)));
      String name = written instanceof Expr.Aliased ? value.resultName() : valueName(value);
      for (Term aggregate : aggregates) {
        RexNode cell =
            cell(
                aggregate.node(),
                matches,
                aggregates.stream()
                    .allMatch(
                        each -> each.type().isNumeric() || each.type() == SimpleType.BOOLEAN));
        groups.require(cell, Condition.MISSING_AGGREGATION);
        values.add(cell);
        result.add(
            new Attribute(
                planner.analysis().newColumn(cell),
                aggregates.size() == 1 ? name : name + "_" + aggregate.resultName()));
      }
    }
    return planner
        .analysis()
        .computed(
            new Rows(groups.operator(), result), values.stream().map(groups::rewrite).toList());
  }

  private String valueName(Term value) {
    Object constant = Expressions.evaluate(value.node());
    return constant == null
        ? "null"
        : Labels.text(new Literal(value.type(), constant), planner.settings().zone());
  }

  /** When all the results are numbers, Spark gives NULL for a cell without rows, even a count. */
  private RexNode cell(RexNode aggregate, RexNode matches, boolean nullWhenEmpty) {
    if (!Expressions.contains(aggregate, Aggregation::isGrouped)) {
      throw Condition.INVALID_OPERATION.error("PIVOT needs an aggregate, such as sum(amount).");
    }
    RexNode filtered = restrict(aggregate, matches);
    RexNode hasRows =
        functions.invoke(
            ">", restrict(functions.invoke("count", Literal.of(1)), matches), Literal.of(0L));
    return nullWhenEmpty ? functions.invoke("if", hasRows, filtered, Literal.NULL) : filtered;
  }

  private RexNode restrict(RexNode expression, RexNode matches) {
    return Expressions.rewrite(
        expression,
        node -> {
          if (!(node instanceof Aggregation call)) {
            return null;
          }
          Aggregation.Modifiers old = call.modifiers();
          RexNode filter =
              old.filter() == null ? matches : functions.invoke("and", matches, old.filter());
          return new Aggregation(
              call.function(),
              call.dataType(),
              call.arguments(),
              new Aggregation.Modifiers(
                  old.distinct(), old.nulls(), filter, old.order(), old.window()));
        });
  }

  Rows unpivot(Query.Unpivot unpivot) {
    List<List<Term>> groups =
        unpivot.groups().stream()
            .map(group -> planner.resolver().resolveAll(List.copyOf(group.columns()), scope))
            .toList();
    if (groups.stream().anyMatch(group -> group.size() != unpivot.valueNames().size())) {
      throw Condition.UNPIVOT_VALUE_SIZE_MISMATCH.error(
          "Each group of an UNPIVOT must have "
              + unpivot.valueNames().size()
              + " column(s), one for each value.");
    }
    ColumnRef number = planner.analysis().newColumn(SimpleType.INT);
    List<Attribute> result =
        new ArrayList<>(
            unmentioned(groups.stream().flatMap(List::stream).map(Term::node).toList()));
    List<RexNode> values = new ArrayList<>(result.stream().map(Attribute::ref).toList());
    BiConsumer<String, RexNode> add =
        (name, value) -> {
          values.add(value);
          result.add(new Attribute(planner.analysis().newColumn(value), name));
        };
    add.accept(
        unpivot.labelName(),
        choose(
            number,
            IntStream.range(0, groups.size())
                .<RexNode>mapToObj(
                    i ->
                        Literal.of(
                            Objects.requireNonNullElseGet(
                                unpivot.groups().get(i).label(),
                                () ->
                                    groups.get(i).stream()
                                        .map(Term::resultName)
                                        .collect(Collectors.joining("_")))))
                .toList()));
    RexNode keep = unpivot.keepNulls() ? Literal.TRUE : Literal.FALSE;
    for (int i = 0; i < unpivot.valueNames().size(); i++) {
      int index = i;
      RexNode value =
          choose(number, groups.stream().map(group -> group.get(index).node()).toList());
      add.accept(unpivot.valueNames().get(i), value);
      keep = functions.invoke("or", keep, functions.invoke("isnotnull", value));
    }
    RelNode numbers =
        new InlineRows(
            List.of(number),
            IntStream.range(0, groups.size()).mapToObj(List::<@Nullable Object>of).toList());
    return planner
        .analysis()
        .computed(
            new Rows(
                Operators.filter(Operators.crossJoin(input.operator(), numbers), keep), result),
            values);
  }

  private RexNode choose(ColumnRef number, List<RexNode> choices) {
    List<RexNode> branches = new ArrayList<>();
    DataType common = SimpleType.VOID;
    for (RexNode choice : choices) {
      common =
          Coercion.commonTypeKeepingText(common, SparkType.typeOf(choice), planner.settings())
              .orElseThrow(
                  () ->
                      Condition.UNPIVOT_VALUE_DATA_TYPE_MISMATCH.error(
                          "The columns that UNPIVOT puts into one have no common type. Cast them in a sub-query."));
      branches.addAll(
          List.of(functions.invoke("=", number, Literal.of(branches.size() / 2)), choice));
    }
    return functions.invoke("when", branches);
  }

  private List<Attribute> unmentioned(List<RexNode> expressions) {
    return input.visible().stream()
        .filter(
            column ->
                expressions.stream()
                    .noneMatch(
                        expression -> Expressions.contains(expression, column.ref()::equals)))
        .toList();
  }
}
