package dev.tarn.function.collection;

import static dev.tarn.api.SimpleType.BOOLEAN;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.SqlForms;
import dev.tarn.value.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that treat arrays as sets. They keep the order in which elements first occur. */
public final class ArraySets {
  /** The SQL forms search a list for each element, which beats Java only for short lists. */
  private static final String IS_LONG = "len($0) > 200";

  private ArraySets() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "array_distinct(array)", "The array without repeated elements.", ArraySets::distinct);
    functions.scalar(
        "array_union(array1, array2)",
        "The distinct elements of both arrays.",
        call -> {
          unify(call);
          return call.invoke(
              "array_distinct", call.invoke("concat", call.argument(0), call.argument(1)));
        });
    functions.scalar(
        "array_intersect(array1, array2)",
        "The distinct elements of the first array that are in the second.",
        call -> select(call, true));
    functions.scalar(
        "array_except(array1, array2)",
        "The distinct elements of the first array that are not in the second.",
        call -> select(call, false));
    functions.scalar(
        "arrays_overlap(array1, array2)",
        "Whether the arrays share an element. NULL if only a NULL in them could be shared.",
        ArraySets::overlap);
  }

  private static ArrayType unify(Call call) {
    ArrayType type =
        (ArrayType)
            Elements.commonType(call, Elements.typedArray(call, 0), Elements.typedArray(call, 1));
    Elements.requireOrderable(call.cast(0, type).cast(1, type), type);
    return type;
  }

  private static RexNode distinct(Call call) {
    ArrayType type = call.array(0);
    Elements.requireOrderable(call, type);
    String template =
        SqlForms.unless(
            IS_LONG, "invoke(lambda a: list_filter(a, lambda e, i: list_position(a, e) = i), $0)");
    return call.returns(type)
        .sql(Elements.ifComparedAlike(type.elementType(), template))
        .java(
            arguments -> {
              Set<@Nullable Object> seen = new HashSet<>();
              return arguments.asList(0).stream()
                  .filter(element -> seen.add(Values.key(element)))
                  .map(Elements::withPositiveZeros)
                  .toList();
            });
  }

  private static RexNode select(Call call, boolean shared) {
    ArrayType type = unify(call);
    String template =
        SqlForms.unless(
            IS_LONG,
            "invoke(lambda b: list_filter($0, lambda e: list_position(b, e) IS "
                + (shared ? "NOT NULL" : "NULL")
                + "), $1)");
    return call.invoke(
        "array_distinct",
        call.returns(type)
            .sql(Elements.ifComparedAlike(type.elementType(), SqlForms.strict(call, template)))
            .java(
                arguments -> {
                  Set<@Nullable Object> others = keys(arguments.asList(1));
                  return arguments.asList(0).stream()
                      .filter(element -> others.contains(Values.key(element)) == shared)
                      .toList();
                }));
  }

  private static RexNode overlap(Call call) {
    DataType element = unify(call).elementType();
    String template =
        "CASE WHEN list_has_any($0, $1) THEN true WHEN len($0) * len($1) = list_count($0) * list_count($1) THEN false END";
    return call.returns(BOOLEAN)
        .sql(Elements.ifComparedAlike(element, template))
        .java(
            arguments -> {
              Set<@Nullable Object> first = keys(arguments.asList(0));
              Set<@Nullable Object> second = keys(arguments.asList(1));
              if (first.stream().anyMatch(key -> key != null && second.contains(key))) {
                return true;
              }
              boolean nullCouldMatch =
                  !first.isEmpty()
                      && !second.isEmpty()
                      && (first.contains(null) || second.contains(null));
              return nullCouldMatch ? null : false;
            });
  }

  private static Set<@Nullable Object> keys(List<@Nullable Object> elements) {
    Set<@Nullable Object> keys = new HashSet<>();
    elements.forEach(element -> keys.add(Values.key(element)));
    return keys;
  }
}
