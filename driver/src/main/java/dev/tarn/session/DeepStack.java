package dev.tarn.session;

import dev.tarn.api.Condition;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Gives long statements the stack that their trees need, whatever thread the caller is on. */
final class DeepStack {
  /** A statement this short cannot nest deeply enough to fill an ordinary thread's stack. */
  private static final int SHORT_STATEMENT = 500;

  private static final long STACK_BYTES = 32 << 20;

  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(null, work, "tarn-statement", STACK_BYTES);
            thread.setDaemon(true);
            return thread;
          });

  private DeepStack() {}

  static <T> T run(String sql, Supplier<T> work) {
    if (sql.length() <= SHORT_STATEMENT) {
      return guarded(work);
    }
    try {
      return CompletableFuture.supplyAsync(() -> guarded(work), THREADS).join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  private static <T> T guarded(Supplier<T> work) {
    try {
      return work.get();
    } catch (StackOverflowError e) {
      throw Condition.LIMIT_EXCEEDED.error(
          "The statement nests too deeply. Name its inner parts with WITH, or split it.");
    }
  }
}
