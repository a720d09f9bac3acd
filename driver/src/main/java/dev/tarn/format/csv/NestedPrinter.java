package dev.tarn.format.csv;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.value.MapValue;
import dev.tarn.value.Values;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Spells an array, a map or a struct in one field, as {@code to_csv} does. Nothing reads it back.
 *
 * @param nullValue what NULL is written as, if anything
 */
record NestedPrinter(
    Function<DataType, Function<Object, String>> printers, Optional<String> nullValue) {
  Function<Object, String> printer(DataType type) {
    List<Function<Object, String>> children = type.children().stream().map(printers).toList();
    return value -> {
      if (value instanceof MapValue map) {
        return IntStream.range(0, map.size())
            .mapToObj(
                i ->
                    item(map.keys().get(i), children.get(0), true)
                        + " ->"
                        + item(map.values().get(i), children.get(1), false))
            .collect(Collectors.joining(", ", "{", "}"));
      }
      List<@Nullable Object> items = Values.list(value);
      boolean isArray = type instanceof ArrayType;
      return IntStream.range(0, items.size())
          .mapToObj(i -> item(items.get(i), children.get(isArray ? 0 : i), i == 0))
          .collect(Collectors.joining(",", isArray ? "[" : "{", isArray ? "]" : "}"));
    };
  }

  private String item(@Nullable Object value, Function<Object, String> printer, boolean isFirst) {
    return value == null
        ? nullValue.map(text -> " " + text).orElse("")
        : (isFirst ? "" : " ") + printer.apply(value);
  }
}
