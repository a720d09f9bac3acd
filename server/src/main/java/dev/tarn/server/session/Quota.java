package dev.tarn.server.session;

import dev.tarn.api.Condition;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A number of places, such as for connections. One too many is refused, not queued. */
final class Quota {
  private final int limit;
  private final String noun;
  private final Condition whenFull;
  private final Activity activity;
  private int taken;
  private boolean stopping;

  Quota(int limit, String noun, Condition whenFull, Activity activity) {
    this.limit = limit;
    this.noun = noun;
    this.whenFull = whenFull;
    this.activity = activity;
  }

  synchronized void take() {
    if (stopping) {
      throw activity.refuse(
          Condition.CONNECTION_REJECTED.error(
              "The server is stopping, and takes no new " + noun + "."));
    } else if (taken == limit) {
      throw activity.refuse(
          whenFull.error(
              "The server has its limit of %s open %s. Close some, or raise --max-%s."
                  .formatted(limit, noun, noun)));
    }
    taken++;
  }

  synchronized void giveBack() {
    taken--;
    notifyAll();
  }

  synchronized int taken() {
    return taken;
  }

  synchronized boolean isStopping() {
    return stopping;
  }

  /** Refuses all from now on, and waits at most this long for the places to be given back. */
  synchronized void drain(Duration grace) throws InterruptedException {
    stopping = true;
    long deadline = System.nanoTime() + grace.toNanos();
    while (taken > 0 && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }
}
