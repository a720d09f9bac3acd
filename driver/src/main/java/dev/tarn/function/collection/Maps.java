package dev.tarn.function.collection;

import static dev.tarn.api.SimpleType.STRING;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.MapType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.SqlForms;
import dev.tarn.function.regex.RegularExpressions;
import dev.tarn.value.MapValue;
import dev.tarn.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that build maps and take them apart. */
public final class Maps {
  private Maps() {}

  public static void declare(Declarations functions) {
    functions.scalar("map([key, value...])", "A map of the given keys and values.", Maps::map);
    functions.scalar(
        "map_from_arrays(keys, values)",
        "A map of an array of keys and an array of values.",
        Maps::fromArrays);
    functions.scalar(
        "map_from_entries(entries)",
        "A map of an array of structs, each with a key and a value.",
        Maps::fromEntries);
    functions.scalar("map_concat([map...])", "The entries of all the maps.", Maps::concat);
    functions.scalar(
        "map_keys(map)",
        "The keys of a map.",
        call ->
            call.returns(new ArrayType(call.map(0).keyType()))
                .sql("map_keys($0)")
                .java(arguments -> arguments.asMap(0).keys()));
    functions.scalar(
        "map_values(map)",
        "The values of a map.",
        call ->
            call.returns(new ArrayType(call.map(0).valueType()))
                .sql("map_values($0)")
                .java(arguments -> arguments.asMap(0).values()));
    functions.scalar(
        "map_entries(map)", "The entries of a map, as structs of key and value.", Maps::entries);
    functions.scalar(
        "map_contains_key(map, key)",
        "Whether the map has the key.",
        call -> {
          Elements.typedMap(call, 0);
          return call.invoke(
              "array_contains", call.invoke("map_keys", call.argument(0)), call.argument(1));
        });
    functions.scalar(
        "str_to_map(text, pairDelim = ',', keyValueDelim = ':')",
        "A map of text split by two regular expressions.",
        Maps::fromText);
  }

  private static RexNode map(Call call) {
    if (call.size() % 2 != 0) {
      throw Condition.WRONG_NUM_ARGS.error(
          "`map` takes keys and values in pairs, but it has " + call.size() + " argument(s).");
    }
    return call.invoke("map_from_arrays", everyOther(call, 0), everyOther(call, 1));
  }

  private static RexNode everyOther(Call call, int first) {
    call.unify(index -> index % 2 == first);
    return call.context()
        .invoke(
            "array",
            IntStream.range(0, call.size() / 2)
                .mapToObj(pair -> call.argument(2 * pair + first))
                .toList());
  }

  private static RexNode fromArrays(Call call) {
    MapType type =
        MapBuilder.type(
            Elements.typedArray(call, 0).elementType(), Elements.typedArray(call, 1).elementType());
    MapBuilder builder = MapBuilder.of(call);
    boolean soundKeys =
        SqlForms.known(call, 0)
            .map(Values::list)
            .filter(
                keys ->
                    keys.stream().filter(Objects::nonNull).map(Values::key).distinct().count()
                        == keys.size())
            .isPresent();
    return call.returns(type)
        .sql(
            soundKeys
                ? Elements.ifComparedAlike(
                    type.keyType(), "CASE WHEN len($0) = len($1) THEN map($0, $1) ELSE $java END")
                : MapBuilder.template(type.keyType(), "$0", "$1"))
        .java(
            arguments -> {
              List<?> keys = arguments.asList(0);
              List<?> values = arguments.asList(1);
              if (keys.size() != values.size()) {
                throw Condition.INVALID_PARAMETER_VALUE.error(
                    "A map cannot be made of "
                        + keys.size()
                        + " key(s) and "
                        + values.size()
                        + " value(s).");
              }
              return builder.build(keys, values);
            });
  }

  private static RexNode fromEntries(Call call) {
    if (!(call.type(0) instanceof ArrayType array
        && array.elementType() instanceof StructType entry
        && entry.fields().size() == 2)) {
      throw call.mismatch(0, "an array of structs with two fields");
    }
    MapType type = MapBuilder.type(entry.children().get(0), entry.children().get(1));
    MapBuilder builder = MapBuilder.of(call);
    return call.returns(type)
        .sql(
            MapBuilder.template(
                type.keyType(),
                "list_transform($0, lambda e: e.f0)",
                "list_transform($0, lambda e: e.f1)"))
        .java(
            arguments -> {
              List<@Nullable Object> keys = new ArrayList<>();
              List<@Nullable Object> values = new ArrayList<>();
              for (Object pair : arguments.asList(0)) {
                if (pair == null) {
                  return null;
                }
                keys.add(Values.list(pair).get(0));
                values.add(Values.list(pair).get(1));
              }
              return builder.build(keys, values);
            });
  }

  private static RexNode concat(Call call) {
    if (call.size() == 0) {
      return new Literal(new MapType(STRING, STRING), new MapValue(List.of(), List.of()));
    }
    IntStream.range(0, call.size()).forEach(index -> Elements.typedMap(call, index));
    call.unify();
    List<RexNode> entries =
        call.arguments().stream().map(map -> call.invoke("map_entries", map)).toList();
    return call.invoke("map_from_entries", call.context().invoke("concat", entries));
  }

  private static RexNode entries(Call call) {
    MapType map = call.map(0);
    return call.returns(
            new ArrayType(
                StructType.of(
                    new StructField("key", map.keyType()),
                    new StructField("value", map.valueType()))))
        .sql("list_transform(map_entries($0), lambda e: struct_pack(f0 := e.key, f1 := e.value))")
        .java(
            arguments -> {
              MapValue entries = arguments.asMap(0);
              return Elements.list(
                  entries.size(),
                  index -> Elements.struct(entries.keys().get(index), entries.values().get(index)));
            });
  }

  private static RexNode fromText(Call call) {
    MapBuilder builder = MapBuilder.of(call);
    Function<String, Pattern> pairs = RegularExpressions.compiler(call.name());
    Function<String, Pattern> halves = RegularExpressions.compiler(call.name());
    return call.takes(STRING)
        .returns(new MapType(STRING, STRING))
        .java(
            arguments -> {
              List<List<String>> entries =
                  RegularExpressions.parts(
                          arguments.asString(0), pairs.apply(arguments.asString(1)), -1)
                      .stream()
                      .map(
                          pair ->
                              RegularExpressions.parts(
                                  pair, halves.apply(arguments.asString(2)), 2))
                      .toList();
              return builder.build(
                  Elements.list(entries.size(), index -> entries.get(index).get(0)),
                  Elements.list(
                      entries.size(), index -> Elements.getOrNull(entries.get(index), 1)));
            });
  }
}
