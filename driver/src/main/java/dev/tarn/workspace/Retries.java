package dev.tarn.workspace;

import dev.tarn.api.TarnException;
import dev.tarn.spi.Execution;
import dev.tarn.storage.commit.Conflicts;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** Runs a statement again while it loses to other writers, a bounded number of times. */
final class Retries {
  private static final int MOST_ATTEMPTS = 30;
  private static final long LONGEST_PAUSE_MILLIS = 500;

  private Retries() {}

  static <T> T run(Execution execution, Supplier<T> statement) {
    int warnings = execution.warningCount();
    for (int attempt = 1; ; attempt++) {
      try {
        return statement.get();
      } catch (TarnException e) {
        if (attempt == MOST_ATTEMPTS || !Conflicts.isPassing(e)) {
          throw e;
        }
      }
      execution.keepWarnings(warnings);
      // A random pause keeps the losers from meeting again.
      execution.pause(
          Duration.ofMillis(
              ThreadLocalRandom.current().nextLong(Math.min(4L << attempt, LONGEST_PAUSE_MILLIS))));
    }
  }
}
