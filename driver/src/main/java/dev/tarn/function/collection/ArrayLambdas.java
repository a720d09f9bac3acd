package dev.tarn.function.collection;

import static dev.tarn.api.SimpleType.BOOLEAN;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.VOID;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Lambda;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.value.Values;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that call a lambda for the elements of an array. */
public final class ArrayLambdas {
  private static final String IDENTITY_LABEL =
      "lambdafunction(namedlambdavariable(), namedlambdavariable())";

  private ArrayLambdas() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "transform(array, func)",
        "The lambda's result for each element. A second parameter is the index, from 0.",
        ArrayLambdas::transform);
    functions.scalar(
        "filter(array, func)",
        "The elements for which the lambda is true. A second parameter is the index, from 0.",
        ArrayLambdas::filter);
    functions.scalar(
        "exists(array, pred)",
        "Whether the lambda is true for some element.",
        call -> quantify(call, true));
    functions.scalar(
        "forall(array, pred)",
        "Whether the lambda is true for every element.",
        call -> quantify(call, false));
    functions
        .scalar(
            "aggregate(array, start, merge[, finish])",
            "The elements merged one by one into a state, which the last lambda turns into the result.",
            ArrayLambdas::aggregate)
        .alias("reduce")
        .labelledWithDefault(3, IDENTITY_LABEL);
    functions.scalar(
        "zip_with(left, right, func)",
        "The lambda's result for each pair of elements. The shorter array is filled with NULLs.",
        ArrayLambdas::zipWith);
    functions
        .scalar(
            "array_sort(array[, func])",
            "The array in order with NULLs last, or in the order of a comparing lambda.",
            ArrayLambdas::sort)
        .labelledWithDefault(1, defaultOrderLabel());
  }

  /** Spark spells out the lambda that it sorts by when it is given none. */
  private static String defaultOrderLabel() {
    return ("lambdafunction((IF(((@ IS NULL) AND (@ IS NULL)), 0, (IF((@ IS NULL), 1,"
            + " (IF((@ IS NULL), -1, (IF((@ < @), -1, (IF((@ > @), 1, 0)))))))))), @, @)")
        .replace("@", "namedlambdavariable()");
  }

  /** Requires the body of a lambda to be a condition. A bare NULL counts as one. */
  static void requireCondition(Call call, int index) {
    Lambda lambda = (Lambda) call.argument(index);
    if (call.type(index) != BOOLEAN && call.type(index) != VOID) {
      throw call.mismatch(index, "a lambda that gives BOOLEAN");
    }
    call.replace(
        index, new Lambda(lambda.parameters(), call.context().cast(lambda.body(), BOOLEAN)));
  }

  /** Resolves a lambda of an element and perhaps its index, and returns its form in a template. */
  private static String bindElement(Call call) {
    DataType element = Elements.typedArray(call, 0).elementType();
    if (call.lambdaArity(1) == 2) {
      call.lambda(1, element, INT);
      return "lambda e, i: invoke($1, e, CAST(i - 1 AS INTEGER))";
    }
    call.lambda(1, element);
    return "$1";
  }

  /**
   * Returns the template unless the argument is a plain value, which DuckDB takes for no lambda.
   */
  static @Nullable String ifLambda(Call call, int index, String template) {
    return ((Lambda) call.argument(index)).parameters().isEmpty() ? null : template;
  }

  private static RexNode transform(Call call) {
    String lambda = bindElement(call);
    return call.returns(new ArrayType(call.type(1)))
        .sql(ifLambda(call, 1, "list_transform($0, " + lambda + ")"))
        .java(
            arguments ->
                Elements.results(
                    arguments.asList(0).size(),
                    index -> arguments.apply(1, arguments.asList(0).get(index), index)));
  }

  private static RexNode filter(Call call) {
    String lambda = bindElement(call);
    requireCondition(call, 1);
    return call.returns(call.type(0))
        .sql(ifLambda(call, 1, "list_filter($0, " + lambda + ")"))
        .java(
            arguments -> {
              List<@Nullable Object> elements = arguments.asList(0);
              return IntStream.range(0, elements.size())
                  .filter(
                      index -> Boolean.TRUE.equals(arguments.apply(1, elements.get(index), index)))
                  .mapToObj(elements::get)
                  .toList();
            });
  }

  /** Spark stops at the element that decides, so a lambda that can fail is left to Java. */
  private static RexNode quantify(Call call, boolean deciding) {
    call.lambda(1, Elements.typedArray(call, 0).elementType());
    requireCondition(call, 1);
    String template =
        "invoke(lambda r: CASE WHEN list_contains(r, "
            + deciding
            + ") THEN "
            + deciding
            + " WHEN list_count(r) = len(r) THEN "
            + !deciding
            + " END, list_transform($0, $1))";
    return call.returns(BOOLEAN)
        .sql(Expressions.canFail(call.argument(1)) ? null : ifLambda(call, 1, template))
        .java(
            arguments -> {
              boolean unknown = false;
              for (Object element : arguments.asList(0)) {
                Object result = arguments.apply(1, element);
                if (Objects.equals(result, deciding)) {
                  return deciding;
                }
                unknown |= result == null;
              }
              return unknown ? null : !deciding;
            });
  }

  private static RexNode aggregate(Call call) {
    DataType state = call.type(1);
    if (!sameButForNames(
        call.lambda(2, state, Elements.typedArray(call, 0).elementType()), state)) {
      throw call.mismatch(2, "a lambda that gives the type of the start, " + state.sql());
    }
    return call.returns(call.size() > 3 ? call.lambda(3, state) : state)
        .acceptingNull()
        .java(
            arguments -> {
              if (arguments.isNull(0)) {
                return null;
              }
              Object merged = arguments.get(1);
              for (Object element : arguments.asList(0)) {
                merged = arguments.apply(2, merged, element);
              }
              return arguments.size() > 3 ? arguments.apply(3, merged) : merged;
            });
  }

  private static boolean sameButForNames(DataType left, DataType right) {
    List<DataType> parts = left.children();
    if (parts.isEmpty() || left.kind() != right.kind() || parts.size() != right.children().size()) {
      return left.equals(right);
    }
    return IntStream.range(0, parts.size())
        .allMatch(index -> sameButForNames(parts.get(index), right.children().get(index)));
  }

  private static RexNode zipWith(Call call) {
    DataType result =
        call.lambda(
            2,
            Elements.typedArray(call, 0).elementType(),
            Elements.typedArray(call, 1).elementType());
    return call.returns(new ArrayType(result))
        .java(
            arguments -> {
              List<?> left = arguments.asList(0);
              List<?> right = arguments.asList(1);
              return Elements.results(
                  Math.max(left.size(), right.size()),
                  index ->
                      arguments.apply(
                          2, Elements.getOrNull(left, index), Elements.getOrNull(right, index)));
            });
  }

  private static RexNode sort(Call call) {
    ArrayType array = Elements.typedArray(call, 0);
    if (call.size() == 1) {
      Elements.requireOrderable(call, array);
      return call.returns(array)
          .sql(Elements.ifComparedAlike(array.elementType(), "list_sort($0, 'ASC', 'NULLS LAST')"))
          .java(
              arguments ->
                  arguments.asList(0).stream()
                      .sorted(Comparator.nullsLast(Values::compare))
                      .toList());
    } else if (call.lambda(1, array.elementType(), array.elementType()) != INT) {
      throw call.mismatch(1, "a lambda that gives INT");
    }
    return call.returns(array)
        .java(
            arguments -> {
              try {
                return arguments.asList(0).stream()
                    .sorted((left, right) -> order(arguments.apply(1, left, right)))
                    .toList();
              } catch (IllegalArgumentException inconsistent) {
                throw Condition.INVALID_PARAMETER_VALUE.error(
                    "The lambda of `array_sort` contradicts itself, so it gives no order.");
              }
            });
  }

  private static int order(@Nullable Object comparison) {
    if (comparison == null) {
      throw Condition.COMPARATOR_RETURNS_NULL.error(
          "The lambda of `array_sort` gave NULL. It must give a negative number, zero or a positive number.");
    }
    return (Integer) comparison;
  }
}
