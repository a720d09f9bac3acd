package dev.tarn.expression;

import static java.util.Objects.requireNonNull;

import dev.tarn.value.MapValue;
import dev.tarn.value.Values;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operands of one evaluation, each computed when it is first asked for. Only {@link #get} and
 * {@link #isNull} accept a NULL.
 */
public interface Arguments {
  int size();

  @Nullable Object get(int index);

  /** Calls the lambda at this index. Values beyond its parameters are ignored. */
  @Nullable Object apply(int index, @Nullable Object... values);

  default boolean isNull(int index) {
    return get(index) == null;
  }

  default Object value(int index) {
    return requireNonNull(get(index));
  }

  default boolean asBoolean(int index) {
    return (Boolean) value(index);
  }

  default int asInt(int index) {
    return ((Number) value(index)).intValue();
  }

  default long asLong(int index) {
    return ((Number) value(index)).longValue();
  }

  default double asDouble(int index) {
    return ((Number) value(index)).doubleValue();
  }

  default BigDecimal asDecimal(int index) {
    return (BigDecimal) value(index);
  }

  default String asString(int index) {
    return (String) value(index);
  }

  default byte[] asBytes(int index) {
    return (byte[]) value(index);
  }

  default List<@Nullable Object> asList(int index) {
    return Values.list(value(index));
  }

  default MapValue asMap(int index) {
    return (MapValue) value(index);
  }
}
