package dev.tarn.cli;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Shows what Tarn logs outside any statement, such as a postponed recovery, one line each. */
final class LoggedWarnings extends Handler {
  /** The JDK forgets the settings of a logger that nobody holds. */
  private static final Logger TARN = Logger.getLogger("dev.tarn");

  private final Consumer<String> lines;

  private LoggedWarnings(Consumer<String> lines) {
    this.lines = lines;
  }

  /** Takes the place of wherever the warnings went before. */
  static void sendTo(Consumer<String> lines) {
    Arrays.stream(TARN.getHandlers())
        .filter(LoggedWarnings.class::isInstance)
        .forEach(TARN::removeHandler);
    TARN.setUseParentHandlers(false);
    TARN.addHandler(new LoggedWarnings(lines));
  }

  @Override
  public void publish(LogRecord entry) {
    if (entry.getLevel().intValue() >= Level.WARNING.intValue()) {
      String cause = entry.getThrown() == null ? "" : ": " + entry.getThrown();
      lines.accept((entry.getMessage() + cause).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " "));
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
