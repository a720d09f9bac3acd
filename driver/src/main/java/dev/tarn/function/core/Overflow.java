package dev.tarn.function.core;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.function.Call;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What arithmetic does when a result does not fit, or a divisor is zero. */
enum Overflow {
  /** ANSI mode: the query fails. */
  FAIL,
  /** Without ANSI mode: integers wrap around, and everything else is NULL. */
  WRAP,
  /** The try_ functions: the result is NULL. */
  NULL;

  static Overflow of(Call call) {
    return call.name().startsWith("try_") ? NULL : call.ansi() ? FAIL : WRAP;
  }

  @Nullable Object divisionByZero() {
    return failOrNull(
        () ->
            Condition.DIVIDE_BY_ZERO.error(
                "Division by zero. Use `try_divide` to get NULL instead."));
  }

  @Nullable Object remainderByZero() {
    return failOrNull(
        () ->
            Condition.REMAINDER_BY_ZERO.error(
                "Remainder by zero. Use `try_mod` to get NULL instead."));
  }

  @Nullable Object failOrNull(Supplier<TarnException> error) {
    if (this == FAIL) {
      throw error.get();
    }
    return null;
  }
}
