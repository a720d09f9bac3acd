package dev.tarn.function.collection;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.Quoting;
import dev.tarn.function.Call;
import dev.tarn.function.Coercion;
import dev.tarn.function.Sizes;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What the collection functions share: the typing of elements, and the building of lists. */
final class Elements {
  private Elements() {}

  /** Returns a list that may hold NULLs. */
  static List<@Nullable Object> list(int size, IntFunction<@Nullable Object> element) {
    List<@Nullable Object> list = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      list.add(element.apply(i));
    }
    return list;
  }

  /** Returns a struct of these fields, which may be NULL. */
  static List<@Nullable Object> struct(@Nullable Object... fields) {
    return Arrays.asList(fields);
  }

  static @Nullable Object getOrNull(List<?> list, long index) {
    return index >= 0 && index < list.size() ? list.get((int) index) : null;
  }

  static int indexOf(List<?> list, @Nullable Object sought) {
    for (int i = 0; i < list.size(); i++) {
      if (Values.compare(list.get(i), sought) == 0) {
        return i;
      }
    }
    return -1;
  }

  /** Returns the value with 0.0 for each -0.0, as Spark keeps keys and the members of sets. */
  static @Nullable Object withPositiveZeros(@Nullable Object value) {
    if (value instanceof Double number) {
      return number + 0.0;
    } else if (value instanceof Float number) {
      return number + 0.0f;
    }
    return value instanceof List<?> parts
        ? list(parts.size(), index -> withPositiveZeros(parts.get(index)))
        : value;
  }

  /** Returns a list of a lambda's results, each of which may be as large as the whole input. */
  static List<@Nullable Object> results(int size, IntFunction<@Nullable Object> result) {
    Sizes sizes = new Sizes();
    return list(
        size,
        index -> {
          Object value = result.apply(index);
          sizes.add(value, 1);
          return value;
        });
  }

  /** Returns the type in which two types meet. Text is never converted, whatever the ANSI mode. */
  static DataType commonType(Call call, DataType left, DataType right) {
    Settings settings = call.context().settings().with(Setting.ANSI_ENABLED.key(), "false");
    return Coercion.commonTypeKeepingText(left, right, settings)
        .orElseThrow(() -> call.incompatible(List.of(left, right)));
  }

  /** Converts the array that comes first and a value to one element type, and returns that. */
  static DataType unifyWithValue(Call call, int valueIndex) {
    DataType element = commonType(call, typedArray(call, 0).elementType(), call.type(valueIndex));
    call.cast(0, new ArrayType(element)).cast(valueIndex, element);
    return element;
  }

  /** Requires an array, where Spark does not take a bare NULL for one. */
  static ArrayType typedArray(Call call, int index) {
    if (call.type(index) instanceof ArrayType array) {
      return array;
    }
    throw call.mismatch(index, "an array");
  }

  /** Requires a map, where Spark does not take a bare NULL for one. */
  static MapType typedMap(Call call, int index) {
    if (call.type(index) instanceof MapType map) {
      return map;
    }
    throw call.mismatch(index, "a map");
  }

  static void requireOrderable(Call call, DataType type) {
    if (!Coercion.isOrderable(type)) {
      throw Condition.DATATYPE_MISMATCH.error(
          Quoting.name(call.name()) + " cannot compare values of type " + type.sql() + ".");
    }
  }

  /**
   * Returns the template if DuckDB compares these values as Spark does. It puts the NULLs inside a
   * nested value last, and does not keep apart the zeros of floating-point numbers.
   */
  static @Nullable String ifComparedAlike(DataType type, String template) {
    return type.isNested() || type.isFloatingPoint() ? null : template;
  }
}
