package dev.tarn.session;

import dev.tarn.function.registry.Functions;
import dev.tarn.parser.SqlText;
import dev.tarn.planner.rel.Operators;
import dev.tarn.setting.Settings;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Loads the grammar and the planner's classes on other threads while the warehouse opens. */
final class WarmUp {
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private WarmUp() {}

  static void start() {
    if (STARTED.compareAndSet(false, true)) {
      for (Runnable load : List.<Runnable>of(WarmUp::loadGrammar, WarmUp::loadPlanner)) {
        Thread thread = new Thread(load, "tarn-warm-up");
        thread.setDaemon(true);
        thread.start();
      }
    }
  }

  private static void loadGrammar() {
    SqlText.parse("SELECT a FROM t WHERE b = 1", Settings.DEFAULTS);
  }

  private static void loadPlanner() {
    Operators.oneRow();
    Functions.find("=");
  }
}
