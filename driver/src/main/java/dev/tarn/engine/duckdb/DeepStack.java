package dev.tarn.engine.duckdb;

import com.google.common.base.Throwables;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * Threads with a large stack. DuckDB recurses over a statement on its caller's stack, and an
 * overflow in native code ends the whole JVM.
 */
final class DeepStack {
  private static final long STACK_BYTES = 256L << 20;

  /** A statement this short cannot be nested deeply enough to need more than any thread has. */
  private static final int LONGEST_SHALLOW_STATEMENT = 2000;

  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(null, task, "tarn-engine", STACK_BYTES);
            thread.setDaemon(true);
            return thread;
          });

  private DeepStack() {}

  static boolean isNeededFor(String sql) {
    return sql.length() > LONGEST_SHALLOW_STATEMENT;
  }

  /** Runs the step on such a thread, and waits for it. */
  static <T> T run(Run.Step<T> step) throws SQLException {
    return result(start(step));
  }

  static <T> CompletableFuture<T> start(Run.Step<T> step) {
    return CompletableFuture.supplyAsync(() -> runUnchecked(step), THREADS);
  }

  /** Waits for a step that has been started, and throws what it threw. */
  static <T> T result(CompletableFuture<T> started) throws SQLException {
    try {
      return started.join();
    } catch (CompletionException e) {
      Throwable cause = Objects.requireNonNull(e.getCause());
      Throwables.throwIfUnchecked(cause);
      throw (SQLException) cause;
    }
  }

  private static <T> T runUnchecked(Run.Step<T> step) {
    try {
      return step.run();
    } catch (SQLException e) {
      throw new CompletionException(e);
    }
  }
}
