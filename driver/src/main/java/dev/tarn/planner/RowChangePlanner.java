package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.SimpleType;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.Program;
import dev.tarn.expression.Subquery;
import dev.tarn.format.FileFact;
import dev.tarn.function.FunctionContext;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import dev.tarn.parser.statement.RowChange;
import dev.tarn.parser.statement.RowChange.Match;
import dev.tarn.planner.ChangePlan.Effect;
import dev.tarn.planner.rel.Operators;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.Scope;
import dev.tarn.storage.partition.PartitionFilter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;

/**
 * Plans the one query in which all that an UPDATE, a DELETE or a MERGE says is computed. Each
 * affected row first gets the number of the clause that is for it, and then that clause's values.
 */
final class RowChangePlanner {
  /** The clause of a row that has matched, but meets no clause's condition. */
  private static final int NO_CLAUSE = -1;

  private final QueryPlanner planner;
  private final Analysis analysis;
  private final FunctionContext functions;
  private final RowChange statement;
  private final List<RowChange.Clause> clauses;
  private final List<ColumnRules> rules;
  private final TablePlanner.Scanned scanned;
  private final Rows target;
  private final Rows source;
  private final ColumnRef chosen;
  private final List<ClauseValues> values = new ArrayList<>();

  RowChangePlanner(QueryPlanner planner, RowChange statement, ChangeTarget table) {
    this.planner = planner;
    this.statement = statement;
    analysis = planner.analysis();
    functions = planner.functions();
    clauses = statement.clauses();
    rules = table.columns().stream().map(slot -> new ColumnRules(planner, slot)).toList();
    scanned = new TablePlanner(planner.environment(), true).scanned(table.rows());
    target =
        scanned
            .rows()
            .qualified(statement.alias() == null ? table.qualifier() : List.of(statement.alias()));
    source =
        planner.plan(statement.source() == null ? new Query.OneRow() : statement.source().query());
    chosen = analysis.newColumn(SimpleType.INT);
  }

  Rows plan() {
    RelNode affected =
        statement.source() == null
            ? Operators.extend(
                Operators.filter(target.operator(), where()), Map.of(Literal.of(0), chosen))
            : merged(statement.source());
    for (RowChange.Clause clause : clauses) {
      ClauseValues assigned = new ClauseValues(planner, rules, target, clause, statement.evolves());
      if (clause.isStar()) {
        assigned.assignStar(source);
      } else {
        assigned.assignAll(scope(clause.match()));
      }
      values.add(assigned);
    }
    List<RexNode> fields =
        new ArrayList<>(
            List.of(
                scanned.fact(FileFact.FILE_NUMBER), scanned.fact(FileFact.ROW_INDEX), effect()));
    List<Attribute> plain = rules.stream().map(ColumnRules::newAttribute).toList();
    List<RexNode> below = new ArrayList<>(Plans.columns(affected));
    for (int i = 0; i < rules.size(); i++) {
      int column = i;
      below.add(byWritingClause(column, clause -> clause.valueOf(column)));
      fields.add(
          rules.get(column).isGenerated() ? generated(column, plain) : plain.get(column).ref());
    }
    RelNode stored =
        Operators.project(
            affected,
            below,
            Stream.concat(Plans.columns(affected).stream(), plain.stream().map(Attribute::ref))
                .toList());
    List<ColumnRef> result = fields.stream().map(analysis::newColumn).toList();
    return new Rows(
        Operators.project(stored, fields, result),
        result.stream().map(field -> new Attribute(field, field.id())).toList());
  }

  /** Completes the plan that {@link #plan} began. */
  ChangePlan describe(Plan plan) {
    Set<Integer> assigned = new HashSet<>();
    for (int i = 0; i < clauses.size(); i++) {
      ClauseValues clause = values.get(i);
      if (clauses.get(i).action() == RowChange.Action.UPDATE) {
        IntStream.range(0, rules.size())
            .filter(column -> clause.assigns(column) || rules.get(column).isGenerated())
            .forEach(assigned::add);
      }
    }
    return new ChangePlan(
        plan, scanned.scan(), assigned, values.stream().allMatch(ClauseValues::isRelative));
  }

  /** Returns the partitions that the condition chooses, if it depends on nothing else. */
  Optional<PartitionFilter> wholePartitions() {
    List<ColumnRef> all = Plans.columns(scanned.scan());
    int width = scanned.scan().source().schema().fields().size();
    List<RexNode> partitionColumns =
        List.copyOf(all.subList(width - scanned.scan().source().partitionColumnCount(), width));
    RexNode condition = Expressions.fold(where());
    return partitionColumns.containsAll(Program.of(condition).inputs())
            && (!partitionColumns.isEmpty() || condition.equals(Literal.TRUE))
        ? Optional.of(PartitionTests.exactly(condition, partitionColumns))
        : Optional.empty();
  }

  private RexNode where() {
    Expr condition = clauses.get(0).condition();
    RexNode test =
        condition == null
            ? Literal.TRUE
            : QueryPlanner.perRow(
                planner.resolver().condition(condition, planner.scope(target), "WHERE"), "WHERE");
    if (!Expressions.isDeterministic(test)) {
      throw Condition.INVALID_NON_DETERMINISTIC_EXPRESSIONS.error(
          "The condition of " + statement.verb() + " cannot hold a random value.");
    }
    return test;
  }

  private RelNode merged(RowChange.Source using) {
    ColumnRef hasSource = analysis.newColumn(SimpleType.BOOLEAN);
    RexNode hasTarget = functions.invoke("isnotnull", scanned.fact(FileFact.FILE_NUMBER));
    RexNode fromSource = functions.invoke("isnotnull", hasSource);
    boolean keepsSource = statement.has(Match.NOT_MATCHED_BY_TARGET);
    boolean keepsTarget = statement.has(Match.NOT_MATCHED_BY_SOURCE);
    RelNode joined =
        Operators.join(
            target.operator(),
            Operators.extend(source.operator(), Map.of(Literal.TRUE, hasSource)),
            keepsSource
                ? (keepsTarget ? JoinRelType.FULL : JoinRelType.RIGHT)
                : (keepsTarget ? JoinRelType.LEFT : JoinRelType.INNER),
            mergeCondition(using.condition(), Match.MATCHED, "ON"),
            false);
    RexNode none = new Literal(SimpleType.INT, null);
    RexNode choice =
        functions.invoke(
            "if",
            fromSource,
            functions.invoke(
                "if",
                hasTarget,
                firstClause(
                    Match.MATCHED, statement.needsSingleMatches() ? Literal.of(NO_CLAUSE) : none),
                firstClause(Match.NOT_MATCHED_BY_TARGET, none)),
            firstClause(Match.NOT_MATCHED_BY_SOURCE, none));
    return Operators.filter(
        Operators.extend(joined, Map.of(choice, chosen)), functions.invoke("isnotnull", chosen));
  }

  /** Returns the number of the first clause of a kind whose condition a row meets. */
  private RexNode firstClause(Match match, RexNode otherwise) {
    RexNode choice = otherwise;
    for (int i = clauses.size() - 1; i >= 0; i--) {
      Expr condition = clauses.get(i).condition();
      if (clauses.get(i).match() == match) {
        choice =
            condition == null
                ? Literal.of(i)
                : functions.invoke(
                    "if", mergeCondition(condition, match, "WHEN"), Literal.of(i), choice);
      }
    }
    return choice;
  }

  private RexNode mergeCondition(Expr condition, Match match, String place) {
    RexNode test = planner.resolver().condition(condition, scope(match), place);
    if (!Expressions.isDeterministic(test)
        || Expressions.contains(
            test, node -> node instanceof Subquery || node instanceof Aggregation)) {
      throw Condition.UNSUPPORTED_MERGE_CONDITION.error(
          "The "
              + place
              + " of a MERGE cannot hold a sub-query, an aggregate or a random value. Compute it in"
              + " the source.");
    }
    return test;
  }

  private Scope scope(Match match) {
    return switch (match) {
      case MATCHED ->
          Scope.of(
              Stream.concat(target.columns().stream(), source.columns().stream()).toList(),
              planner.settings());
      case NOT_MATCHED_BY_TARGET -> planner.scope(source);
      case NOT_MATCHED_BY_SOURCE -> planner.scope(target);
    };
  }

  private RexNode effect() {
    return byClause(
        i -> Literal.of((deletes(i) ? Effect.DELETE : Effect.WRITE).ordinal()),
        Literal.of(Effect.NONE.ordinal()));
  }

  private RexNode generated(int index, List<Attribute> plain) {
    ColumnRules column = rules.get(index);
    RexNode computed = column.generated(Scope.of(plain, planner.settings()));
    return byWritingClause(
        index,
        clause ->
            column.required(
                clause.isGiven(index)
                    ? column.checked(plain.get(index).ref(), computed)
                    : computed));
  }

  /** A row that is not written has no values, so no rule of a column can fail on it. */
  private RexNode byWritingClause(int column, Function<ClauseValues, RexNode> value) {
    RexNode nothing = new Literal(rules.get(column).field().dataType().erased(), null);
    return byClause(i -> deletes(i) ? nothing : value.apply(values.get(i)), nothing);
  }

  private RexNode byClause(IntFunction<RexNode> value, RexNode otherwise) {
    if (statement.source() == null) {
      return value.apply(0);
    }
    RexNode choice = otherwise;
    for (int i = clauses.size() - 1; i >= 0; i--) {
      RexNode own = value.apply(i);
      choice =
          own.equals(otherwise)
              ? choice
              : functions.invoke("if", functions.invoke("=", chosen, Literal.of(i)), own, choice);
    }
    return choice;
  }

  private boolean deletes(int clause) {
    return clauses.get(clause).action() == RowChange.Action.DELETE;
  }
}
