package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Literal;
import dev.tarn.function.OperationBuilder;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.rel.NamedScan;
import dev.tarn.planner.rel.Operators;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.rel.Recursion;
import dev.tarn.planner.rel.With;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.ExpressionResolver;
import dev.tarn.setting.Setting;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Plans common table expressions, each once however often it is read. */
final class WithPlanner {
  private final Analysis analysis;
  private final Query.Definition definition;
  private final String name;
  private boolean read;

  private WithPlanner(Analysis analysis, Query.Definition definition) {
    this.analysis = analysis;
    this.definition = definition;
    this.name = analysis.newQueryName();
  }

  static Rows plan(Environment environment, Query.WithQueries query) {
    return plan(environment, query, inner -> new QueryPlanner(inner).plan(query.body()));
  }

  static Rows plan(
      Environment environment, Query.WithQueries query, Function<Environment, Rows> planBody) {
    Set<String> names = new HashSet<>();
    for (Query.Definition definition : query.definitions()) {
      if (!names.add(definition.name().toLowerCase(Locale.ROOT))) {
        throw definition
            .position()
            .mark(
                Condition.DUPLICATED_CTE_NAMES.error(
                    "WITH defines " + Quoting.name(definition.name()) + " twice."));
      }
    }
    return plan(environment, query, 0, planBody);
  }

  private static Rows plan(
      Environment environment,
      Query.WithQueries query,
      int index,
      Function<Environment, Rows> planBody) {
    if (index == query.definitions().size()) {
      return planBody.apply(environment);
    }
    WithPlanner current = new WithPlanner(environment.analysis(), query.definitions().get(index));
    Rows rows =
        query.recursive()
            ? current.recursive(environment, current.definition.query())
            : current.named(new QueryPlanner(environment).plan(current.definition.query()));
    Rows body =
        plan(environment.withNamed(current.readable(rows, List.of())), query, index + 1, planBody);
    return current.read
        ? body.with(new With(current.name, rows.operator(), body.operator()))
        : body;
  }

  /** A column that is selected twice stays one field, so that its name is not ambiguous. */
  private Rows named(Rows rows) {
    Rows renamed =
        ExpressionResolver.at(
            definition.position(),
            () -> rows.renamed(definition.columns(), Condition.ASSIGNMENT_ARITY_MISMATCH));
    List<ColumnRef> fields = renamed.refs().stream().distinct().toList();
    return new Rows(Operators.project(rows.operator(), fields, fields), renamed.visible());
  }

  /** The extra types are those of fields that follow the columns and that no name reaches. */
  private Environment.Named readable(Rows rows, List<DataType> extra) {
    return new Environment.Named(
        definition.name(),
        () -> {
          read = true;
          Map<ColumnRef, ColumnRef> fields = new LinkedHashMap<>();
          List<Attribute> columns =
              rows.columns().stream()
                  .map(
                      column ->
                          column.with(fields.computeIfAbsent(column.ref(), analysis::newColumn)))
                  .toList();
          return new Rows(
              new NamedScan(
                  name,
                  Stream.concat(fields.values().stream(), extra.stream().map(analysis::newColumn))
                      .toList()),
              columns);
        });
  }

  private Rows recursive(Environment environment, Query query) {
    QueryPlanner withoutSelf =
        new QueryPlanner(
            environment.withNamed(
                new Environment.Named(
                    definition.name(),
                    () -> {
                      throw Condition.INVALID_RECURSIVE_CTE.error(
                          Quoting.name(definition.name())
                              + " can read itself only in the last query of a UNION ALL.");
                    })));
    if (query instanceof Query.WithQueries with) {
      return plan(withoutSelf.environment(), with, inner -> recursive(inner, with.body()));
    }
    if (!(query instanceof Query.Combined union) || union.operator() != Query.SetOperator.UNION) {
      return named(withoutSelf.plan(query));
    }
    List<Query> starts = union.inputs().subList(0, union.inputs().size() - 1);
    Rows start =
        analysis.aligned(
            named(
                withoutSelf.plan(
                    starts.size() == 1
                        ? starts.get(0)
                        : new Query.Combined(union.operator(), true, starts, union.position()))));
    Rows anchor =
        new Rows(start.operator(), start.columns().stream().map(SetPlanner::plain).toList());
    WithPlanner rounds = new WithPlanner(analysis, definition);
    boolean engineCounts = environment.functions().keepsCalls();
    Environment.Named self =
        rounds.readable(anchor, engineCounts ? List.of() : List.of(SimpleType.INT));
    QueryPlanner planner = new QueryPlanner(environment.withNamed(self));
    Rows step = planner.plan(union.inputs().get(starts.size()));
    if (!rounds.read) {
      return named(withoutSelf.plan(union));
    } else if (!union.all()) {
      throw Condition.UNION_NOT_SUPPORTED_IN_RECURSIVE_CTE.error(
          "A recursive query needs UNION ALL, not UNION.");
    } else if (!new SetPlanner(planner)
        .commonTypes(List.of(anchor, step), union.operator())
        .equals(anchor.types())) {
      throw Condition.CANNOT_MERGE_INCOMPATIBLE_DATA_TYPE.error(
          "The recursive part of "
              + Quoting.name(definition.name())
              + " has wider types than its first part. Add a CAST to the first.");
    }
    SelfReferences.check(step.operator(), rounds.name, definition.name());
    long most =
        definition.maxLevels() != null
            ? definition.maxLevels()
            : environment.settings().number(Setting.RECURSION_LEVEL_LIMIT);
    Rows typed = planner.cast(step, anchor.types());
    RelNode first =
        engineCounts
            ? anchor.operator()
            : Operators.extend(
                anchor.operator(), Map.of(Literal.of(1), analysis.newColumn(SimpleType.INT)));
    RelNode next =
        engineCounts ? typed.operator() : counted(typed, self.read().get().operator(), most);
    return analysis.aligned(anchor.with(new Recursion(rounds.name, first, next, most)));
  }

  /** Adds the number of the round to its rows, and fails the query when there are too many. */
  private RelNode counted(Rows step, RelNode roundBefore, long most) {
    List<ColumnRef> before = Plans.columns(roundBefore);
    ColumnRef level = analysis.newColumn(SimpleType.INT);
    RelNode levels =
        Operators.groupBy(
            roundBefore,
            Map.of(),
            Map.of(
                new Aggregation(
                    "max",
                    SimpleType.INT,
                    List.of(before.get(before.size() - 1)),
                    Aggregation.Modifiers.NONE),
                level));
    RexNode nextLevel =
        new OperationBuilder("next_level", SimpleType.INT, List.of(level))
            .nondeterministic()
            .java(
                arguments -> {
                  if (most >= 0 && arguments.asInt(0) >= most) {
                    throw Condition.RECURSION_LEVEL_LIMIT_EXCEEDED.error(
                        Quoting.name(definition.name())
                            + " recursed more than "
                            + most
                            + " times. If it does end, raise "
                            + Setting.RECURSION_LEVEL_LIMIT.key()
                            + ".");
                  }
                  return arguments.asInt(0) + 1;
                });
    List<RexNode> values =
        Stream.<RexNode>concat(step.refs().stream(), Stream.of(nextLevel)).toList();
    return Operators.project(
        Operators.crossJoin(step.operator(), levels),
        values,
        values.stream().map(analysis::newColumn).toList());
  }
}
