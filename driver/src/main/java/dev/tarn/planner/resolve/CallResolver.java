package dev.tarn.planner.resolve;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.TarnException;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.CollationKeys;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Lambda;
import dev.tarn.expression.Literal;
import dev.tarn.expression.Operation;
import dev.tarn.expression.SparkType;
import dev.tarn.expression.Subquery;
import dev.tarn.format.FileFact;
import dev.tarn.function.Argument;
import dev.tarn.function.Casts;
import dev.tarn.function.Declaration;
import dev.tarn.function.Family;
import dev.tarn.function.FunctionContext;
import dev.tarn.function.Signature;
import dev.tarn.function.collated.CollatedCalls;
import dev.tarn.function.registry.Functions;
import dev.tarn.parser.ast.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Resolves one call of a function or an operator. */
final class CallResolver {
  private static final Set<String> COMPARISONS =
      Set.of("=", "!=", "<", "<=", ">", ">=", "<=>", "in");

  private final ExpressionResolver resolver;
  private final FunctionContext functions;
  private final Expr.Invocation call;
  private final Declaration declaration;
  private final Scope scope;
  private final List<Argument> arguments = new ArrayList<>();
  private final List<RexNode> values = new ArrayList<>();
  private final List<Supplier<String>> labels = new ArrayList<>();

  CallResolver(ExpressionResolver resolver, Expr.Invocation call, Scope scope) {
    this.resolver = resolver;
    this.functions = resolver.functions();
    this.call = call;
    this.declaration =
        functions.declarations().apply(call.name()).orElseThrow(() -> unknown(call.name()));
    this.scope =
        declaration.role() == Declaration.Role.AGGREGATE && call.clauses().over() == null
            ? scope.inAggregate()
            : scope;
  }

  private static TarnException unknown(String name) {
    return Condition.UNRESOLVED_ROUTINE.error(
        "Tarn has no function "
            + Quoting.name(name)
            + "."
            + Suggestions.didYouMeanIfClose(name, Functions.names()));
  }

  Term resolveValue() {
    if (declaration.isGenerator()) {
      throw Condition.UNSUPPORTED_GENERATOR.error(
          Quoting.name(call.name())
              + " makes rows, so it must be a whole select item, or stand in FROM or LATERAL"
              + " VIEW.");

    } else if (call.name().equals(FileFact.INPUT_FILE_NAME.sqlName())
        && call.arguments().isEmpty()
        && call.clauses().equals(Expr.Clauses.NONE)) {
      return new FileFacts(scope, functions.settings()).inputFileName().orElseGet(this::resolve);
    }
    return resolve();
  }

  Term resolve() {
    addArguments();
    ClauseResolver clauses = new ClauseResolver(resolver, call, declaration, scope);
    RexNode resolved = functions.resolve(call.name(), arguments, clauses.modifiers());
    if (declaration.role() == Declaration.Role.AGGREGATE && call.clauses().over() == null) {
      resolved = resolver.surroundings().aggregate(resolved);
    } else if (resolved instanceof Literal
        && values.stream().anyMatch(value -> Expressions.contains(value, Aggregation::isGrouped))) {
      // The call needs only its argument's type, and the query still groups its rows.
      resolved =
          functions.invoke(
              "if",
              functions.invoke("isnull", functions.invoke("count", Literal.of(1))),
              resolved,
              resolved);
    } else if (!declaration.isGenerator()) {
      resolved = Repetitions.remove(resolved, values, functions);
    }
    RexNode node =
        SparkType.typeOf(resolved).isIntegral()
            ? Casts.computed(resolved)
            : CollatedCalls.withDefault(declaration, values, resolved, functions.settings());
    // A cast of a column keeps its name, also when it is written as a function.
    boolean casts =
        declaration.family() == Family.CONVERSION
            && !(node instanceof Operation other && !other.name().equals("cast"))
            && call.arguments().size() == 1
            && call.arguments().get(0) instanceof Expr.Name;
    return new Term(
        node, () -> label() + clauses.label(), casts ? labels.get(0).get() : null, null);
  }

  private void addArguments() {
    List<Expr> written = inDeclaredOrder();
    if (call.name().equals("count")
        && !call.clauses().distinct()
        && written.size() == 1
        && written.get(0) instanceof Expr.Star star) {
      if (!star.qualifier().isEmpty()) {
        throw Condition.INVALID_USAGE_OF_STAR_WITH_TABLE_IDENTIFIER_IN_COUNT.error(
            "count("
                + Quoting.name(star.qualifier())
                + ".*) is ambiguous. Write count(*), or name the columns.");
      }
      written = star.except().isEmpty() ? List.of(new Expr.Constant(SimpleType.INT, 1)) : written;
    }
    if (COMPARISONS.contains(call.name())) {
      CharPadding.alignForComparison(resolver.resolveAll(written, scope)).forEach(this::add);
      return;
    }
    for (Expr argument : written) {
      if (argument instanceof Expr.Arrow arrow) {
        addLambda(arrow);

      } else {
        resolver
            .resolveAll(List.of(argument), scope)
            .forEach(term -> add(argument instanceof Expr.Cast ? term.unnamed() : term));
      }
    }
  }

  private void add(Term term) {
    arguments.add(new Argument.Value(term.node(), term.name()));
    values.add(term.node());
    labels.add(term.label());
  }

  /** A variable's id depends only on its place, so that two spellings of one lambda are equal. */
  private void addLambda(Expr.Arrow arrow) {
    int index = labels.size();
    labels.add(() -> "lambdafunction()");
    arguments.add(
        new Argument.Unbound(
            arrow.parameters().size(),
            types -> {
              List<Attribute> variables = new ArrayList<>();
              for (String name : arrow.parameters()) {
                if (variables.stream()
                    .anyMatch(other -> functions.settings().sameName(other.name(), name))) {
                  throw Condition.INVALID_LAMBDA_FUNCTION_CALL.error(
                      "The lambda has two parameters named " + Quoting.name(name) + ".");
                }
                variables.add(
                    new Attribute(
                        new ColumnRef(
                            "v" + scope.lambdaDepth() + "0" + variables.size(),
                            types.get(variables.size())),
                        name));
              }
              Lookup byName = Lookup.of(variables, functions.settings());
              Term body =
                  resolver.resolve(
                      arrow.body(),
                      scope.inLambda(
                          name ->
                              byName
                                  .find(name)
                                  .map(
                                      match ->
                                          new Lookup.Match(
                                              new Term(
                                                  match.term().node(),
                                                  () -> "namedlambdavariable()",
                                                  name.get(0),
                                                  null),
                                              1))));
              if (Expressions.contains(body.node(), Subquery.class::isInstance)) {
                throw Condition.UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.error(
                    "A lambda cannot hold a sub-query.");
              }
              labels.set(
                  index,
                  () ->
                      "lambdafunction("
                          + body.label().get()
                          + ", namedlambdavariable()".repeat(variables.size())
                          + ")");
              return new Lambda(variables.stream().map(Attribute::ref).toList(), body.node());
            }));
  }

  private List<Expr> inDeclaredOrder() {
    Signature signature = declaration.signature();
    TreeMap<Integer, Expr> placed = new TreeMap<>();
    boolean named = false;
    for (Expr argument : call.arguments()) {
      if (argument instanceof Expr.NamedArgument byName) {
        if (!declaration.takesNamedArguments()) {
          throw Condition.NAMED_PARAMETERS_NOT_SUPPORTED.error(
              Quoting.name(call.name())
                  + " takes its arguments by position. Leave out their names.");
        }
        named = true;
        int index =
            IntStream.range(0, signature.parameters().size())
                .filter(i -> signature.parameters().get(i).equalsIgnoreCase(byName.name()))
                .findFirst()
                .orElseThrow(
                    () ->
                        Condition.UNRECOGNIZED_PARAMETER_NAME.error(
                            signature.text()
                                + " has no parameter "
                                + Quoting.name(byName.name())
                                + "."));
        if (placed.put(index, byName.value()) != null) {
          throw Condition.DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT.error(
              "The parameter " + Quoting.name(byName.name()) + " is given twice.");
        }
      } else if (named) {
        throw Condition.UNEXPECTED_POSITIONAL_ARGUMENT.error(
            "An argument without a name cannot follow one that has a name.");
      } else {
        placed.put(placed.size(), argument);
      }
    }
    for (int i = 0; named && i < placed.lastKey(); i++) {
      Literal fallback = signature.defaults().get(i);
      if (!placed.containsKey(i)) {
        if (fallback == null) {
          throw Condition.REQUIRED_PARAMETER_NOT_FOUND.error(
              signature.text()
                  + " needs its parameter "
                  + Quoting.name(signature.parameters().get(i))
                  + ".");
        }
        placed.put(i, new Expr.Constant(fallback.dataType(), fallback.value()));
      }
    }
    return List.copyOf(placed.values());
  }

  private String label() {
    List<String> parts =
        labels.stream().map(Supplier::get).collect(Collectors.toCollection(ArrayList::new));
    List<Argument> aligned = declaration.aligned(arguments);
    for (int i = 0; i < aligned.size(); i++) {
      if (aligned.get(i) instanceof Argument.Value value
          && value.expression() instanceof Literal literal
          && CollationKeys.isNeededFor(literal)) {
        parts.set(i, Labels.of(literal, functions.settings().zone()));
      }
    }
    declaration
        .signature()
        .defaultsAfter(parts.size())
        .forEach(literal -> parts.add(Labels.of(literal, functions.settings().zone())));
    if (call.clauses().distinct() && !parts.isEmpty()) {
      parts.set(0, "DISTINCT " + parts.get(0));
    }
    List<DataType> types =
        arguments.stream()
            .map(
                argument ->
                    argument instanceof Argument.Value value
                        ? SparkType.typeOf(value.expression())
                        : SimpleType.VOID)
            .toList();
    return declaration.label(call.name(), parts, types);
  }
}
