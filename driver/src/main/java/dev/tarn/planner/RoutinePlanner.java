package dev.tarn.planner;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.catalog.FunctionDefinition;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.Program;
import dev.tarn.expression.SharedValue;
import dev.tarn.expression.SparkType;
import dev.tarn.expression.Subquery;
import dev.tarn.function.Casts;
import dev.tarn.function.Declaration;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.registry.Functions;
import dev.tarn.parser.SqlText;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Parts;
import dev.tarn.parser.ast.Position;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.rel.Operators;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.Lookup;
import dev.tarn.planner.resolve.Repetitions;
import dev.tarn.planner.resolve.Scope;
import dev.tarn.planner.resolve.Term;
import dev.tarn.setting.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;

/** Puts the body of a user's function in the place of its call. */
final class RoutinePlanner {
  private static final int DEEPEST = 64;

  private final QueryPlanner caller;
  private final Analysis analysis;
  private final Routine routine;
  private final FunctionDefinition function;
  private final Environment inside;

  RoutinePlanner(QueryPlanner caller, Routine routine, Predicate<Plan.Reference> sees) {
    this.caller = caller;
    this.analysis = caller.analysis();
    this.routine = routine;
    this.function = routine.definition();
    if (caller.environment().viewDepth() >= DEEPEST) {
      throw Condition.CYCLIC_FUNCTION_REFERENCE.error(
          name() + " calls itself, or lies under more than " + DEEPEST + " functions and views.");
    }
    this.inside =
        caller
            .environment()
            .inStored(
                caller.settings().insideView(function.settings()), function.namespace(), sees);
  }

  /**
   * Finds the user's function that a call means. The path says whether a built-in one comes first.
   */
  static Optional<RoutinePlanner> find(QueryPlanner caller, String written) {
    Environment environment = caller.environment();
    for (List<String> name :
        SqlPath.of(caller.settings())
            .candidates(List.of(written.split("\\.", -1)), environment.namespace())) {
      String last = name.get(name.size() - 1);
      if (SqlPath.isIn(SqlPath.BUILT_IN, name) && Functions.find(last).isPresent()) {
        return Optional.empty();
      }
      Optional<Routine> found =
          caller
              .analysis()
              .context()
              .routine(name, environment.namespace())
              .filter(
                  routine ->
                      !routine.reference().temporary()
                          || environment.sees().test(routine.reference()));
      if (found.isPresent()) {
        caller.analysis().refersTo(found.get().reference());
        return Optional.of(
            new RoutinePlanner(caller, found.get(), found.get().temporaries()::contains));
      }
    }
    return Optional.empty();
  }

  Term value(Expr.Invocation call, Scope scope) {
    if (function.isTable()) {
      throw Condition.NOT_A_SCALAR_FUNCTION.error(name() + " gives rows, so it belongs in FROM.");
    } else if (!call.clauses().equals(Expr.Clauses.NONE)) {
      throw Condition.INVALID_SQL_SYNTAX.error(
          name() + " is no aggregate, so it takes no DISTINCT, FILTER or OVER.");
    }
    Scope.FunctionBan ban = scope.functionBan();
    if (ban != null) {
      throw ban.condition()
          .error(
              name()
                  + " cannot be called in "
                  + ban.place()
                  + ". Compute it in a select list, and use its alias.");
    }
    List<Term> arguments = arguments(call, scope);
    List<RexNode> values = arguments.stream().map(Term::node).toList();
    if (Parts.contains(call, Expr.Arrow.class::isInstance)
        || (scope.lambdaDepth() > 0
            && values.stream().anyMatch(RoutinePlanner::readsLambdaVariable))) {
      throw Condition.UNSUPPORTED_FEATURE.error(
          name()
              + " cannot be given a lambda or its variable. Compute the argument in a sub-query.");
    }
    return new Term(
        caller.inlined(List.of(routine.reference(), values), () -> inline(values)),
        () ->
            Declaration.callLabel(
                String.join(".", routine.name()),
                arguments.stream()
                    .limit(writtenOut(call, arguments.size()))
                    .map(argument -> argument.label().get())
                    .toList()));
  }

  Rows rows(Expr.Invocation call) {
    if (!function.isTable()) {
      throw Condition.NOT_A_TABLE_FUNCTION.error(
          name() + " gives one value, so it cannot stand in FROM.");
    }
    Map<RexNode, ColumnRef> drawn = new LinkedHashMap<>();
    List<RexNode> values =
        arguments(call, Scope.EMPTY).stream()
            .map(argument -> QueryPlanner.perRow(argument.node(), "A table function's argument"))
            .map(
                value ->
                    Expressions.isDeterministic(value)
                        ? value
                        : drawn.computeIfAbsent(value, analysis::newColumn))
            .toList();
    Rows rows = returned(query(values));
    return drawn.isEmpty()
        ? rows
        : rows.with(
            Operators.join(
                Operators.extend(Operators.oneRow(), drawn),
                rows.operator(),
                JoinRelType.INNER,
                Literal.TRUE,
                true));
  }

  /** Checks a function that is being made, and returns it with what its body gives and does. */
  FunctionDefinition check() {
    for (FunctionDefinition.Parameter parameter : function.parameters()) {
      if (parameter.defaultValue() != null && hasSubquery(defaultOf(parameter).node())) {
        throw Condition.USER_DEFINED_FUNCTIONS.error(
            "The default of " + Quoting.name(parameter.field().name()) + " cannot hold a query.");
      }
    }
    List<RexNode> values =
        function.parameters().stream()
            .<RexNode>map(parameter -> analysis.newColumn(parameter.field().dataType()))
            .toList();
    boolean infers = function.returns() == SimpleType.VOID;
    if (function.isTable()) {
      Rows rows = query(values);
      if (infers
          && rows.visible().stream()
              .anyMatch(column -> column.exposure() == Attribute.Exposure.LABELLED)) {
        throw Condition.USER_DEFINED_FUNCTIONS.error(
            "Each column of "
                + name()
                + " needs a name. Give it one with AS, or list them after RETURNS TABLE.");
      }
      List<StructField> columns =
          (infers ? rows : returned(rows)).visible().stream().map(Attribute::field).toList();
      return function.resolved(
          new StructType(columns), Plans.isDeterministic(rows.operator()), function.readsData());
    }
    RexNode body = body(values);
    return function.resolved(
        SparkType.typeOf(infers ? body : cast(body, function.returns())),
        Expressions.isDeterministic(body),
        function.readsData());
  }

  /**
   * An argument that is drawn at random, or that a sub-query cannot compute, is computed once
   * outside the body.
   */
  private RexNode inline(List<RexNode> values) {
    RexNode body = cast(body(values), function.returns());
    if (!hasSubquery(body)) {
      return Casts.computed(Repetitions.removeAlsoRandom(body, values, caller.functions()));
    }
    List<SharedValue> shared = new ArrayList<>();
    List<RexNode> named = new ArrayList<>();
    for (RexNode value : values) {
      if (Expressions.isDeterministic(value)
          && !Expressions.contains(
              value, part -> part instanceof Aggregation || part instanceof SharedValue)) {
        named.add(value);
      } else {
        shared.add(new SharedValue(analysis.newColumn(value), value));
        named.add(shared.get(shared.size() - 1).column());
      }
    }
    RexNode result = shared.isEmpty() ? body : cast(body(named), function.returns());
    noteCorrelations(result, named);
    if (shared.isEmpty()) {
      return result;
    }
    return new OperationBuilder(
            "with_arguments",
            function.returns().erased(),
            Stream.concat(Stream.of(result), shared.stream()).toList())
        .acceptingNull()
        .sql("$0")
        .spark("$0")
        .java(arguments -> arguments.get(0));
  }

  private void noteCorrelations(RexNode body, List<RexNode> values) {
    List<Term> columns = new ArrayList<>();
    values.stream()
        .flatMap(RoutinePlanner::parts)
        .filter(Analysis::isQueryColumn)
        .forEach(column -> columns.add(new Term(column, () -> "")));
    parts(body)
        .filter(Subquery.class::isInstance)
        .forEach(subquery -> analysis.correlations(((Subquery) subquery).query()).addAll(columns));
  }

  private static Stream<RexNode> parts(RexNode node) {
    return Stream.concat(
        Stream.of(node), Expressions.operands(node).stream().flatMap(RoutinePlanner::parts));
  }

  private RexNode body(List<RexNode> values) {
    analysis.countPart();
    Lookup parameters = parameters(values);
    QueryPlanner planner = new QueryPlanner(inside.inside(Enclosing.of(parameters, List.of())));
    Scope scope =
        inside.settings().isOn(Setting.PARAMETERS_SHADOW_FUNCTIONS)
            ? Scope.EMPTY.orElse(parameters)
            : Scope.EMPTY;
    Expr expression =
        function.isQuery()
            ? asValue(SqlText.query(function.body(), inside.settings(), Planner.constants(planner)))
            : SqlText.expression(function.body(), inside.settings());
    Set<RexNode> given = Sets.newIdentityHashSet();
    given.addAll(values);
    RexNode body = planner.resolver().resolve(expression, scope).node();
    if (!Expressions.contains(
        Expressions.rewrite(body, part -> given.contains(part) ? Literal.NULL : null),
        Aggregation.class::isInstance)) {
      return body;
    }
    if (function.isQuery()) {
      return planner
          .resolver()
          .resolve(
              new Expr.ScalarQuery(
                  SqlText.query(function.body(), inside.settings(), Planner.constants(planner)),
                  Position.NONE),
              scope)
          .node();
    }
    throw Condition.USER_DEFINED_FUNCTIONS.error(
        "The expression of "
            + name()
            + " cannot hold an aggregate or a window function. Write it as a query.");
  }

  /** A query of one value from no table is that value. */
  private static Expr asValue(Query query) {
    return query instanceof Query.Select select && select.items().size() == 1 && select.isListOnly()
        ? select.items().get(0)
        : new Expr.ScalarQuery(query, Position.NONE);
  }

  private Rows query(List<RexNode> values) {
    QueryPlanner planner =
        new QueryPlanner(inside.inside(Enclosing.of(parameters(values), List.of())));
    return planner.plan(
        SqlText.query(function.body(), inside.settings(), Planner.constants(planner)));
  }

  private Rows returned(Rows rows) {
    List<StructField> declared = ((StructType) function.returns()).fields();
    if (declared.size() != rows.visible().size()) {
      throw Condition.USER_DEFINED_FUNCTIONS.error(
          name()
              + " returns "
              + declared.size()
              + " column(s), but its query gives "
              + rows.visible().size()
              + ".");
    }
    Rows converted =
        analysis.computed(
            rows,
            IntStream.range(0, declared.size())
                .mapToObj(i -> cast(rows.refs().get(i), declared.get(i).dataType()))
                .toList());
    return new Rows(
        converted.operator(),
        IntStream.range(0, declared.size())
            .mapToObj(
                i ->
                    new Attribute(
                        converted.refs().get(i),
                        declared.get(i),
                        List.of(function.name()),
                        Attribute.Exposure.NAMED))
            .toList());
  }

  private Lookup parameters(List<RexNode> values) {
    return name -> {
      for (int length = Math.min(2, name.size()); length >= 1; length--) {
        int index = indexOf(name.get(length - 1));
        if (index >= 0 && (length == 1 || name.get(0).equalsIgnoreCase(function.name()))) {
          return Optional.of(
              new Lookup.Match(Term.named(values.get(index), name.get(length - 1)), length));
        }
      }
      return Optional.empty();
    };
  }

  private List<Term> arguments(Expr.Invocation call, Scope scope) {
    List<FunctionDefinition.Parameter> parameters = function.parameters();
    Map<Integer, Term> given = new HashMap<>();
    boolean named = false;
    for (Expr argument : call.arguments()) {
      if (argument instanceof Expr.NamedArgument byName) {
        named = true;
        int index = indexOf(byName.name());
        if (index < 0) {
          throw Condition.UNRECOGNIZED_PARAMETER_NAME.error(
              name() + " has no parameter " + Quoting.name(byName.name()) + ".");
        } else if (given.put(index, caller.resolver().resolve(byName.value(), scope)) != null) {
          throw Condition.DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT.error(
              "The parameter " + Quoting.name(byName.name()) + " is given twice.");
        }
      } else if (named) {
        throw Condition.UNEXPECTED_POSITIONAL_ARGUMENT.error(
            "An argument without a name cannot follow one that has a name.");
      } else {
        caller
            .resolver()
            .resolveAll(List.of(argument), scope)
            .forEach(term -> given.put(given.size(), term));
      }
    }
    List<Term> arguments = new ArrayList<>();
    for (FunctionDefinition.Parameter parameter : parameters) {
      Term term = given.get(arguments.size());
      if (term == null && parameter.defaultValue() == null) {
        throw (named ? Condition.REQUIRED_PARAMETER_NOT_FOUND : Condition.WRONG_NUM_ARGS)
            .error(name() + " needs its parameter " + Quoting.name(parameter.field().name()) + ".");
      }
      arguments.add(
          term == null
              ? defaultOf(parameter)
              : term.with(
                  Casts.computed(
                      caller.functions().cast(term.node(), parameter.field().dataType()))));
    }
    if (given.size() > parameters.size()) {
      throw Condition.WRONG_NUM_ARGS.error(
          name() + " takes at most " + parameters.size() + " argument(s).");
    }
    return arguments;
  }

  private Term defaultOf(FunctionDefinition.Parameter parameter) {
    Term term =
        new QueryPlanner(inside)
            .resolver()
            .resolve(
                SqlText.expression(requireNonNull(parameter.defaultValue()), inside.settings()),
                Scope.EMPTY);
    return term.with(Casts.computed(cast(term.node(), parameter.field().dataType())));
  }

  private int indexOf(String parameter) {
    return IntStream.range(0, function.parameters().size())
        .filter(
            i -> inside.settings().sameName(function.parameters().get(i).field().name(), parameter))
        .findFirst()
        .orElse(-1);
  }

  private RexNode cast(RexNode value, DataType type) {
    return inside.functions().cast(value, type);
  }

  private static boolean readsLambdaVariable(RexNode value) {
    return Program.of(value).inputs().stream()
        .anyMatch(input -> input instanceof ColumnRef && !Analysis.isQueryColumn(input));
  }

  private static boolean hasSubquery(RexNode node) {
    return Expressions.contains(node, Subquery.class::isInstance);
  }

  private String name() {
    return "The function " + Quoting.name(routine.name());
  }

  /** The label leaves out the defaults after a call's last positional argument. */
  private static int writtenOut(Expr.Invocation call, int parameters) {
    return call.arguments().stream()
            .anyMatch(
                argument -> argument instanceof Expr.NamedArgument || argument instanceof Expr.Star)
        ? parameters
        : call.arguments().size();
  }
}
