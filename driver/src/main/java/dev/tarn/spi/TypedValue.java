package dev.tarn.spi;

import dev.tarn.api.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A value with its type, such as a parameter.
 *
 * @param wallClock for a {@code java.sql.Timestamp}, which is both an instant and a time on its
 *     client's clock, the latter as a TIMESTAMP_NTZ
 */
public record TypedValue(DataType type, @Nullable Object value, @Nullable Long wallClock) {
  public TypedValue(DataType type, @Nullable Object value) {
    this(type, value, null);
  }
}
