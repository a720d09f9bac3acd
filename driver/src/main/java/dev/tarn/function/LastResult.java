package dev.tarn.function;

import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A function that remembers its latest answer. A pattern or a zone is nearly always the same from
 * one row to the next, so it need not be read again.
 */
public final class LastResult<K, V> implements Function<K, V> {
  private final Function<K, V> compute;
  private volatile Map.@Nullable Entry<K, V> last;

  public LastResult(Function<K, V> compute) {
    this.compute = compute;
  }

  @Override
  public V apply(K key) {
    Map.Entry<K, V> entry = last;
    if (entry == null || !entry.getKey().equals(key)) {
      entry = Map.entry(key, compute.apply(key));
      last = entry;
    }
    return entry.getValue();
  }
}
