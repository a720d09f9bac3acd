package dev.tarn.expression;

import org.jspecify.annotations.Nullable;

/** The Java form of an operation. Several threads may call it at once. */
@FunctionalInterface
public interface Evaluator {
  @Nullable Object evaluate(Arguments arguments);
}
