package dev.tarn.lake;

import dev.tarn.value.Values;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The partition of a file.
 *
 * @param scheme tells apart the ways in which the table has been partitioned
 * @param values one for each field of that scheme
 */
public record LogPartition(int scheme, List<@Nullable Object> values) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LogPartition that
        && scheme == that.scheme
        && Objects.equals(Values.key(values), Values.key(that.values));
  }

  @Override
  public int hashCode() {
    return Objects.hash(scheme, Values.key(values));
  }
}
