package dev.tarn.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A map's entries as two lists of one length, in the order in which they were added. */
public record MapValue(List<Object> keys, List<@Nullable Object> values) {
  public int size() {
    return keys.size();
  }
}
