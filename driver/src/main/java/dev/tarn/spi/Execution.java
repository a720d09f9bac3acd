package dev.tarn.spi;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a statement: the way to stop it, and the place where its warnings gather. */
public final class Execution {
  private final AtomicReference<@Nullable TarnException> stopReason = new AtomicReference<>();
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final List<Runnable> stopActions = new CopyOnWriteArrayList<>();
  private final List<Supplier<Optional<Warning>>> warnings = new CopyOnWriteArrayList<>();

  private final List<GeneratedKeys> keys = new CopyOnWriteArrayList<>();

  /** Something that did not stop a statement, but that its user should know. */
  public record Warning(Condition condition, String detail) {
    public String message() {
      return "[" + condition + "] " + detail;
    }
  }

  /** Asks the statement to fail with this reason as soon as it can. Any thread may call it. */
  public void stop(TarnException reason) {
    if (stopReason.compareAndSet(null, reason)) {
      stopped.countDown();
      stopActions.forEach(Runnable::run);
    }
  }

  /**
   * Adds an action for {@link #stop}. Callers then call {@link #checkRunning} to close the race.
   */
  public void onStop(Runnable action) {
    stopActions.add(action);
  }

  /** Removes an action that has nothing left to stop. */
  public void forget(Runnable action) {
    stopActions.remove(action);
  }

  /** Throws the reason for stopping, if there is one. */
  public void checkRunning() {
    TarnException reason = stopReason.get();
    if (reason != null) {
      throw reason;
    }
  }

  /** Waits, unless the statement is stopped or its thread is interrupted. */
  public void pause(Duration time) {
    try {
      if (stopped.await(time.toNanos(), TimeUnit.NANOSECONDS)) {
        checkRunning();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Condition.QUERY_CANCELED.error(
          "The thread was interrupted while it waited for another write.", e);
    }
  }

  public void warn(Condition condition, String detail) {
    warnings.add(() -> Optional.of(new Warning(condition, detail)));
  }

  /** Adds a warning that is worded when it is read, such as one with a running count. */
  public void warnLater(Supplier<Optional<Warning>> warning) {
    warnings.add(warning);
  }

  public int warningCount() {
    return warnings.size();
  }

  /** Forgets all but the first warnings, before work that raised the others is done again. */
  public void keepWarnings(int count) {
    warnings.subList(count, warnings.size()).clear();
  }

  public List<Warning> warnings() {
    return warnings.stream().flatMap(warning -> warning.get().stream()).distinct().toList();
  }

  public void generated(List<GeneratedKeys> drawn) {
    keys.addAll(drawn);
  }

  /** Returns the keys of the rows that were inserted, in the order in which they were drawn. */
  public List<GeneratedKeys> generatedKeys() {
    return List.copyOf(keys);
  }
}
