package dev.tarn.jdbc.result;

import dev.tarn.api.MapType;
import dev.tarn.spi.TypedValue;
import dev.tarn.value.MapValue;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A MAP value, which keeps its entries in order and prints as Spark's text. */
final class TarnMap extends AbstractMap<Object, @Nullable Object> {
  private final Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
  private final MapValue map;
  private final MapType type;
  private final JavaValues values;

  TarnMap(MapValue map, MapType type, JavaValues values) {
    this.map = map;
    this.type = type;
    this.values = values;
    for (int i = 0; i < map.size(); i++) {
      entries.put(
          values.object(map.keys().get(i), type.keyType()),
          values.object(map.values().get(i), type.valueType()));
    }
  }

  TypedValue typed() {
    return new TypedValue(type, map);
  }

  @Override
  public Set<Entry<Object, @Nullable Object>> entrySet() {
    return Collections.unmodifiableMap(entries).entrySet();
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    return entries.get(key);
  }

  @Override
  public String toString() {
    return values.text(map, type);
  }
}
