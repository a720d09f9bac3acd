package dev.tarn.session;

import dev.tarn.function.registry.Functions;
import dev.tarn.parser.Grammar;
import dev.tarn.planner.rel.Operators;
import java.util.concurrent.atomic.AtomicBoolean;

/** Loads the grammar and the planner's classes on another thread while the warehouse opens. */
final class WarmUp {
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private WarmUp() {}

  static void start() {
    if (STARTED.compareAndSet(false, true)) {
      Thread thread = new Thread(WarmUp::load, "tarn-warm-up");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static void load() {
    Grammar.keywords();
    Operators.oneRow();
    Functions.names();
  }
}
