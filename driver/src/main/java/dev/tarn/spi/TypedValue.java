package dev.tarn.spi;

import dev.tarn.api.DataType;
import org.jspecify.annotations.Nullable;

/** A value with its type, such as a parameter. */
public record TypedValue(DataType type, @Nullable Object value) {}
