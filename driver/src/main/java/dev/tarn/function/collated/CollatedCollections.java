package dev.tarn.function.collated;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.SimpleType;
import dev.tarn.collation.Collation;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.CollationKeys;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SparkType;
import dev.tarn.function.Argument;
import dev.tarn.function.Call;
import dev.tarn.function.Casts;
import dev.tarn.function.Coercion;
import dev.tarn.function.Declaration;
import dev.tarn.function.OperationBuilder;
import dev.tarn.setting.Setting;
import dev.tarn.value.Conversions;
import dev.tarn.value.FlatTypes;
import dev.tarn.value.MapValue;
import dev.tarn.value.Values;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The functions on arrays, maps and groups that compare collated strings and also return them. */
final class CollatedCollections {
  private CollatedCollections() {}

  /** Returns the call's expression, or null if its function is not one of these. */
  static @Nullable RexNode resolve(String name, Call call, Declaration.Resolver own) {
    return switch (name) {
      case "greatest", "least" ->
          call.invoke(
              name.equals("least") ? "array_min" : "array_max",
              call.context().invoke("array", call.arguments()));
      case "min", "max" ->
          call.context()
              .resolve(
                  name + "_by",
                  List.of(value(call.argument(0)), value(call.argument(0))),
                  call.modifiers());
      case "min_by", "max_by" -> own.resolve(call.replace(1, CollationKeys.of(call.argument(1))));
      case "collect_set" ->
          throw call.mismatch(0, "free of collations. Use array_distinct(collect_list(...))");
      case "approx_top_k" ->
          throw Condition.NOT_SUPPORTED.error(
              "`approx_top_k` cannot count collated strings. Use GROUP BY with count.");
      case "collect_list" ->
          call.modifiers().distinct() ? call.invoke("array_distinct", allValues(call)) : null;
      case "collect_union" ->
          call.invoke(
              "array_distinct",
              call.invoke("array_compact", call.invoke("flatten", allValues(call))));
      case "mode" -> mode(call);
      case "hll_sketch_agg",
          "theta_sketch_agg",
          "tuple_sketch_agg_double",
          "tuple_sketch_agg_integer" ->
          call.type(0).isNested() ? null : own.resolve(call.replace(0, keyBytes(call)));
      case "array_min", "array_max" ->
          call.invoke(
              "try_element_at",
              sorted(
                  call,
                  call.invoke("array_compact", call.argument(0)),
                  Literal.of(name.equals("array_min") ? 1 : -1),
                  false),
              Literal.of(1));
      case "sort_array" ->
          sorted(
              call,
              call.argument(0),
              call.invoke(
                  "if",
                  call.coerce(1, SimpleType.BOOLEAN).argument(1),
                  Literal.of(1),
                  Literal.of(-1)),
              false);
      case "array_sort" ->
          call.size() == 1 ? sorted(call, call.argument(0), Literal.of(1), true) : null;
      case "array_distinct" -> select(call, call.argument(0), call.argument(0), true);
      case "array_intersect", "array_except" ->
          select(
              call,
              call.argument(0),
              call.cast(1, call.unify()).argument(1),
              name.equals("array_intersect"));
      case "array_remove" -> remove(call);
      case "element_at", "try_element_at" ->
          call.type(0) instanceof MapType
              ? call.invoke(
                  "get",
                  call.invoke("map_values", call.argument(0)),
                  call.invoke(
                      "-", call.context().cast(position(call), SimpleType.INT), Literal.of(1)))
              : null;
      case "map_contains_key" -> call.invoke(">", position(call), Literal.of(0L));
      case "map" -> own.resolve(alignEveryOther(alignEveryOther(call, 0), 1));
      case "named_struct" -> {
        IntStream.iterate(0, i -> i < call.size(), i -> i + 2)
            .forEach(i -> call.replace(i, Casts.withoutCollations(call.argument(i))));
        yield own.resolve(call);
      }
      case "map_zip_with" -> {
        if (FlatTypes.hasCollation(call.map(0).keyType())
            || FlatTypes.hasCollation(call.map(1).keyType())) {
          throw Condition.NOT_SUPPORTED.error(
              "`map_zip_with` cannot match collated keys. Cast them to STRING.");
        }
        yield null;
      }
      default -> null;
    };
  }

  /** Applies the rule for repeated keys to those that only their collation makes equal. */
  static RexNode withDistinctKeys(Call call, RexNode map) {
    if (!(SparkType.typeOf(map) instanceof MapType type)
        || !FlatTypes.hasCollation(type.keyType())) {
      return map;
    }
    boolean lastWins =
        call.context().settings().get(Setting.MAP_KEY_DEDUP_POLICY).equalsIgnoreCase("LAST_WIN");
    Function<@Nullable Object, @Nullable Object> identity = identity(type.keyType());
    return new OperationBuilder("distinct_keys", type, List.of(map))
        .java(
            arguments -> {
              MapValue given = arguments.asMap(0);
              Map<@Nullable Object, Object> keys = new LinkedHashMap<>();
              Map<@Nullable Object, @Nullable Object> values = new LinkedHashMap<>();
              for (int i = 0; i < given.size(); i++) {
                Object key = given.keys().get(i);
                if (keys.putIfAbsent(identity.apply(key), key) != null && !lastWins) {
                  throw Condition.DUPLICATED_MAP_KEY.error(
                      "Under its collation, the map has the key "
                          + key
                          + " twice. Remove one, or set "
                          + Setting.MAP_KEY_DEDUP_POLICY.key()
                          + " to LAST_WIN.");
                }
                values.put(identity.apply(key), given.values().get(i));
              }
              return new MapValue(new ArrayList<>(keys.values()), new ArrayList<>(values.values()));
            });
  }

  /** Returns what Spark hashes for a string. One that equals the empty string is not counted. */
  private static RexNode keyBytes(Call call) {
    Collation collation = Collation.of(call.type(0));
    return new OperationBuilder("collation_key_bytes", SimpleType.BINARY, List.of(call.argument(0)))
        .java(
            arguments -> {
              String key = collation.key(arguments.asString(0));
              return key.equals(collation.key(""))
                  ? null
                  : collation.locale().isPresent()
                      ? (key + '\0').getBytes(StandardCharsets.ISO_8859_1)
                      : key.getBytes(UTF_8);
            });
  }

  private static RexNode position(Call call) {
    return call.invoke(
        "array_position", call.invoke("map_keys", call.argument(0)), call.argument(1));
  }

  private static Call alignEveryOther(Call call, int first) {
    int[] indexes = IntStream.iterate(first, i -> i < call.size(), i -> i + 2).toArray();
    Iterator<RexNode> aligned =
        Precedence.align(IntStream.of(indexes).mapToObj(call::argument).toList()).iterator();
    IntStream.of(indexes).forEach(i -> call.replace(i, aligned.next()));
    return call;
  }

  private static RexNode allValues(Call call) {
    Aggregation.Modifiers given = call.modifiers();
    return call.context()
        .resolve(
            "collect_list",
            List.of(value(call.argument(0))),
            new Aggregation.Modifiers(
                false, given.nulls(), given.filter(), given.order(), given.window()));
  }

  /** Of the values that are equally frequent, it takes the least. */
  private static RexNode mode(Call call) {
    Function<@Nullable Object, @Nullable Object> identity = identity(call.type(0));
    return new OperationBuilder(
            "collated_mode", call.type(0), List.of(call.invoke("sort_array", allValues(call))))
        .java(
            arguments -> {
              Map<@Nullable Object, List<@Nullable Object>> groups = new LinkedHashMap<>();
              arguments
                  .asList(0)
                  .forEach(
                      item ->
                          groups
                              .computeIfAbsent(identity.apply(item), unused -> new ArrayList<>())
                              .add(item));
              return groups.values().stream()
                  .max(Comparator.comparingInt(List::size))
                  .map(group -> group.get(0))
                  .orElse(null);
            });
  }

  private static RexNode sorted(Call call, RexNode array, RexNode direction, boolean nullsLast) {
    DataType type = SparkType.typeOf(array);
    if (!(type instanceof ArrayType) || !Coercion.isOrderable(type)) {
      throw call.mismatch(0, "an array of values that can be sorted");
    }
    Conversions.Converter toKeys = CollationKeys.converter(type);
    return new OperationBuilder(
            nullsLast ? "collated_array_sort" : "collated_sort", type, List.of(array, direction))
        .java(
            arguments -> {
              List<@Nullable Object> keys =
                  Values.list(requireNonNull(toKeys.apply(arguments.value(0))));
              Comparator<Integer> order =
                  Comparator.<Integer, Boolean>comparing(i -> nullsLast && keys.get(i) == null)
                      .thenComparing(
                          (left, right) ->
                              arguments.asInt(1) * Values.compare(keys.get(left), keys.get(right)));
              return IntStream.range(0, keys.size())
                  .boxed()
                  .sorted(order)
                  .map(arguments.asList(0)::get)
                  .toList();
            });
  }

  /** Returns the distinct elements that are, or that are not, among others. */
  private static RexNode select(Call call, RexNode array, RexNode others, boolean shared) {
    Function<@Nullable Object, @Nullable Object> identity = identity(call.array(0).elementType());
    return new OperationBuilder(call.name(), call.type(0), List.of(array, others))
        .java(
            arguments -> {
              Set<@Nullable Object> among = new HashSet<>();
              arguments.asList(1).forEach(item -> among.add(identity.apply(item)));
              Set<@Nullable Object> seen = new HashSet<>();
              return arguments.asList(0).stream()
                  .filter(
                      item ->
                          among.contains(identity.apply(item)) == shared
                              && seen.add(identity.apply(item)))
                  .toList();
            });
  }

  private static RexNode remove(Call call) {
    DataType element = call.array(0).elementType();
    Function<@Nullable Object, @Nullable Object> identity = identity(element);
    return call.coerce(1, element)
        .returns(call.type(0))
        .java(
            arguments -> {
              Object unwanted = identity.apply(arguments.value(1));
              return arguments.asList(0).stream()
                  .filter(item -> !Objects.equals(identity.apply(item), unwanted))
                  .toList();
            });
  }

  private static Function<@Nullable Object, @Nullable Object> identity(DataType type) {
    Conversions.Converter key = CollationKeys.converter(type);
    return value -> Values.key(key.apply(value));
  }

  private static Argument value(RexNode node) {
    return new Argument.Value(node, null);
  }
}
