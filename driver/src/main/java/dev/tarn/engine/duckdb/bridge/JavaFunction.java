package dev.tarn.engine.duckdb.bridge;

import org.jspecify.annotations.Nullable;

/** Java code that computes one value from others. Several threads may call it at once. */
public interface JavaFunction {
  /** Computes a value. The caller reuses the array. */
  @Nullable Object apply(@Nullable Object[] arguments);
}
