package dev.tarn.spi;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A place where long work in Java notices that its statement has been stopped. Parsers, planners
 * and functions are many calls away from the statement, so they find it through their thread.
 */
public final class Checkpoint {
  private static final ThreadLocal<@Nullable Execution> SERVED = new ThreadLocal<>();

  private Checkpoint() {}

  /** Does some of a statement's work on this thread. */
  public static <T extends @Nullable Object> T serving(Execution execution, Supplier<T> work) {
    Execution outer = SERVED.get();
    SERVED.set(execution);
    try {
      return work.get();
    } finally {
      SERVED.set(outer);
    }
  }

  /** Throws the reason for stopping the statement that this thread serves, if there is one. */
  public static void pass() {
    Execution execution = SERVED.get();
    if (execution != null) {
      execution.checkRunning();
    }
  }

  /** Returns the statement that this thread serves, or else one that nobody stops. */
  public static Execution execution() {
    return Objects.requireNonNullElseGet(SERVED.get(), Execution::new);
  }
}
