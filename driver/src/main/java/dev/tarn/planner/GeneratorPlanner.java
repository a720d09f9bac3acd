package dev.tarn.planner;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SparkType;
import dev.tarn.function.collection.Generators;
import dev.tarn.function.collection.Sequences;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.rel.Operators;
import dev.tarn.planner.rel.Range;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.ExpressionResolver;
import dev.tarn.planner.resolve.Scope;
import dev.tarn.planner.resolve.Term;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Plans the functions that make rows: {@code range}, and generators such as {@code explode}. */
final class GeneratorPlanner {
  private final QueryPlanner planner;

  GeneratorPlanner(QueryPlanner planner) {
    this.planner = planner;
  }

  Rows tableFunction(Expr.Invocation call) {
    if (call.name().equals("range")) {
      return ExpressionResolver.at(call.position(), () -> range(call.arguments()));
    }
    Optional<Rows> inlined =
        ExpressionResolver.at(
            call.position(),
            () ->
                call.name().equals(Query.TableFunction.UNNEST)
                    ? Optional.of(unnest(call.arguments()))
                    : RoutinePlanner.find(planner, call.name()).map(routine -> routine.rows(call)));
    if (inlined.isPresent()) {
      return inlined.get();
    }
    ExpressionResolver.Generator generator =
        planner
            .resolver()
            .generator(call, Scope.EMPTY)
            .orElseThrow(
                () ->
                    call.position()
                        .mark(
                            Condition.UNRESOLVABLE_TABLE_VALUED_FUNCTION.error(
                                "Tarn has no table function "
                                    + Quoting.name(call.name())
                                    + ". It has `range`, and generators such as `explode`.")));
    return generate(
        new Rows(Operators.oneRow(), List.of()), generator, columns(generator, List.of()));
  }

  Rows lateralView(Rows input, Query.LateralView view) {
    Scope scope = planner.scope(input);
    ExpressionResolver.Generator generator =
        planner
            .resolver()
            .generator(view.generator(), scope)
            .orElseThrow(
                () -> {
                  Term call = planner.resolver().resolve(view.generator(), scope);
                  return Condition.UNSUPPORTED_GENERATOR.error(
                      "LATERAL VIEW needs a generator such as `explode`, not "
                          + Quoting.name(call.label().get())
                          + ".");
                });
    List<Attribute> generated =
        columns(generator, view.columns()).stream()
            .map(column -> column.qualified(List.of(view.name())))
            .toList();
    return generate(
        input,
        new ExpressionResolver.Generator(generator.array(), generator.outer() || view.outer()),
        generated);
  }

  /** Returns new columns for a generator's rows, with its own names unless aliases are given. */
  List<Attribute> columns(ExpressionResolver.Generator generator, List<String> aliases) {
    List<StructField> fields =
        ((StructType) ((ArrayType) SparkType.typeOf(generator.array())).elementType()).fields();
    if (!aliases.isEmpty() && aliases.size() != fields.size()) {
      throw Condition.UDTF_ALIAS_NUMBER_MISMATCH.error(
          "The generator has "
              + fields.size()
              + " column(s), but "
              + aliases.size()
              + " alias(es).");
    }
    return IntStream.range(0, fields.size())
        .mapToObj(
            i ->
                new Attribute(
                    planner.analysis().newColumn(fields.get(i).dataType()),
                    aliases.isEmpty() ? fields.get(i).name() : aliases.get(i)))
        .toList();
  }

  Rows generate(Rows input, ExpressionResolver.Generator generator, List<Attribute> generated) {
    RexNode array = QueryPlanner.perRow(generator.array(), "A generator");
    List<ColumnRef> columns = generated.stream().map(Attribute::ref).toList();
    RelNode operator =
        Generators.exploded(array)
            .filter(source -> Sequences.isSequence(source) && !planner.functions().keepsCalls())
            .map(
                sequence ->
                    new SequenceRows(planner, input.operator())
                        .generate(sequence, generator.outer(), columns))
            .orElseGet(
                () -> Operators.generate(input.operator(), array, generator.outer(), columns));
    return new Rows(operator, Stream.concat(input.columns().stream(), generated.stream()).toList());
  }

  /** Takes whether to number the rows, and then the arrays. */
  private Rows unnest(List<Expr> arguments) {
    List<RexNode> values =
        planner.resolver().resolveAll(arguments, Scope.EMPTY).stream().map(Term::node).toList();
    ExpressionResolver.Generator generator =
        new ExpressionResolver.Generator(
            Generators.unnest(values.subList(1, values.size()), values.get(0).equals(Literal.TRUE)),
            false);
    return generate(
        new Rows(Operators.oneRow(), List.of()), generator, columns(generator, List.of()));
  }

  private Rows range(List<Expr> arguments) {
    if (arguments.isEmpty() || arguments.size() > 4) {
      throw Condition.WRONG_NUM_ARGS.error(
          "`range` takes an end, or a start, an end and optionally a step.");
    }
    long[] values = arguments.stream().mapToLong(this::constant).toArray();
    Range.Bounds bounds =
        values.length == 1
            ? new Range.Bounds(0, values[0], 1, 0)
            : new Range.Bounds(
                values[0],
                values[1],
                values.length > 2 ? values[2] : 1,
                values.length > 3 ? values[3] : 0);
    if (bounds.step() == 0) {
      throw Condition.FAILED_FUNCTION_CALL.error("The step of `range` cannot be 0.");
    }
    Attribute id = new Attribute(planner.analysis().newColumn(SimpleType.BIGINT), "id");
    return new Rows(new Range(id.ref(), bounds), List.of(id));
  }

  private long constant(Expr argument) {
    RexNode value =
        planner
            .functions()
            .cast(
                planner
                    .resolver()
                    .resolve(
                        argument,
                        Scope.EMPTY.withoutUserFunctions(
                            Condition.NON_FOLDABLE_ARGUMENT, "`range`"))
                    .node(),
                SimpleType.BIGINT);
    if (Expressions.isConstant(value) && Expressions.evaluate(value) instanceof Long number) {
      return number;
    }
    throw (Expressions.isConstant(value)
            ? Condition.UNEXPECTED_INPUT_TYPE
            : Condition.NON_FOLDABLE_ARGUMENT)
        .error("The arguments of `range` must be constants that are not NULL.");
  }
}
