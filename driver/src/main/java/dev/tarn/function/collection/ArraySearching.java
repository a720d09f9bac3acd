package dev.tarn.function.collection;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.BOOLEAN;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.STRING;
import static dev.tarn.api.SimpleType.VOID;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.function.Call;
import dev.tarn.function.Coercion;
import dev.tarn.function.Declarations;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.SqlForms;
import dev.tarn.setting.Setting;
import dev.tarn.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that measure, search or sort an array. */
public final class ArraySearching {
  private ArraySearching() {}

  public static void declare(Declarations functions) {
    functions
        .scalar(
            "size(collection)",
            "The number of elements or entries. For NULL it is NULL, or -1 with ANSI off.",
            call ->
                size(
                    call,
                    !call.ansi() && call.context().settings().isOn(Setting.SIZE_OF_NULL)
                        ? -1
                        : null))
        .alias("cardinality");
    functions.scalar(
        "array_size(array)",
        "The number of elements.",
        call -> {
          call.array(0);
          return size(call, null);
        });
    functions.scalar(
        "array_contains(array, value)",
        "Whether the array holds the value. NULL if it does not, but holds a NULL.",
        ArraySearching::contains);
    functions.scalar(
        "array_position(array, element)",
        "The position of the first such element, counted from 1, or 0.",
        call ->
            search(call, BIGINT, "CAST(coalesce(list_position($0, $1), 0) AS BIGINT)")
                .java(arguments -> Elements.indexOf(arguments.asList(0), arguments.get(1)) + 1L));
    functions.scalar(
        "array_remove(array, element)",
        "The array without the elements that equal a value.",
        call ->
            search(
                    call,
                    new ArrayType(Elements.unifyWithValue(call, 1)),
                    "list_filter($0, lambda e: e IS DISTINCT FROM $1)")
                .java(
                    arguments ->
                        arguments.asList(0).stream()
                            .filter(element -> Values.compare(element, arguments.get(1)) != 0)
                            .toList()));
    functions.scalar(
        "array_min(array)",
        "The least element that is not NULL.",
        call -> extreme(call, "list_min($0)", Values::compare));
    functions.scalar(
        "array_max(array)",
        "The greatest element that is not NULL.",
        call -> extreme(call, "list_max($0)", (one, other) -> Values.compare(other, one)));
    functions.scalar(
        "sort_array(array, ascendingOrder = true)",
        "The array in order, with NULL as the least value.",
        ArraySearching::sort);
    functions.scalar(
        "shuffle(array)",
        "The elements in a random order.",
        call ->
            call.returns(call.array(0))
                .nondeterministic()
                .java(
                    arguments -> {
                      List<@Nullable Object> shuffled = new ArrayList<>(arguments.asList(0));
                      Collections.shuffle(shuffled);
                      return shuffled;
                    }));
    functions.scalar(
        "array_join(array, delimiter[, nullReplacement])",
        "The elements as one string. NULLs are skipped or replaced.",
        ArraySearching::join);
  }

  private static RexNode size(Call call, @Nullable Integer ofNull) {
    boolean isMap = call.type(0) instanceof MapType;
    if (!isMap) {
      call.array(0);
    }
    String size = isMap ? "CAST(cardinality($0) AS INTEGER)" : "CAST(len($0) AS INTEGER)";
    return call.returns(INT)
        .acceptingNull()
        .sql(ofNull == null ? size : "coalesce(" + size + ", " + ofNull + ")")
        .java(
            arguments -> {
              if (arguments.isNull(0)) {
                return ofNull;
              }
              return isMap ? arguments.asMap(0).size() : arguments.asList(0).size();
            });
  }

  private static OperationBuilder search(Call call, DataType type, String template) {
    Elements.requireOrderable(call, Elements.unifyWithValue(call, 1));
    return call.returns(type).sql(SqlForms.strict(call, template));
  }

  private static RexNode contains(Call call) {
    if (call.type(1) == VOID) {
      throw call.mismatch(1, "a value with a type");
    }
    return search(
            call,
            BOOLEAN,
            "CASE WHEN list_contains($0, $1) THEN true WHEN list_count($0) = len($0) THEN false"
                + " END")
        .java(
            arguments -> {
              if (Elements.indexOf(arguments.asList(0), arguments.get(1)) >= 0) {
                return true;
              }
              return Elements.indexOf(arguments.asList(0), null) >= 0 ? null : false;
            });
  }

  private static RexNode extreme(Call call, String template, Comparator<Object> order) {
    DataType element = call.array(0).elementType();
    Elements.requireOrderable(call, element);
    return call.returns(element)
        .sql(Elements.ifComparedAlike(element, template))
        .java(
            arguments ->
                arguments.asList(0).stream().filter(Objects::nonNull).min(order).orElse(null));
  }

  private static RexNode sort(Call call) {
    ArrayType array = call.array(0);
    Elements.requireOrderable(call, array);
    String template =
        "CASE WHEN $1 THEN list_sort($0, 'ASC', 'NULLS FIRST') WHEN NOT $1 THEN list_sort($0,"
            + " 'DESC', 'NULLS LAST') END";
    return call.coerce(1, BOOLEAN)
        .returns(array)
        .sql(Elements.ifComparedAlike(array.elementType(), template))
        .java(
            arguments -> {
              int direction = arguments.asBoolean(1) ? 1 : -1;
              return arguments.asList(0).stream()
                  .sorted((left, right) -> direction * Values.compare(left, right))
                  .toList();
            });
  }

  private static RexNode join(Call call) {
    if (!Coercion.isImplicit(call.array(0).elementType(), STRING, call.ansi())) {
      throw call.mismatch(0, "an array of strings");
    }
    call.cast(0, new ArrayType(STRING)).takes(new ArrayType(STRING), STRING);
    String parts = call.size() > 2 ? "list_transform($0, lambda e: coalesce(e, $2))" : "$0";
    String template =
        SqlForms.strict(call, "coalesce(list_aggregate(" + parts + ", 'string_agg', $1), '')");
    // DuckDB's string_agg takes only a constant separator.
    return call.returns(STRING)
        .sql(SqlForms.known(call, 1).isPresent() ? template : null)
        .java(
            arguments ->
                arguments.asList(0).stream()
                    .map(
                        element ->
                            element == null && arguments.size() > 2 ? arguments.get(2) : element)
                    .filter(Objects::nonNull)
                    .map(String.class::cast)
                    .collect(Collectors.joining(arguments.asString(1))));
  }
}
