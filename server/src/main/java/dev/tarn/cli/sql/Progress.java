package dev.tarn.cli.sql;

import java.io.FilterWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;

/** Shows how long a statement has run, on a line that gives way to the first output. */
final class Progress extends FilterWriter {
  private static final String SPINNER = "|/-\\";
  private static final long QUIET_MILLIS = 1000;
  private static final long TICK_MILLIS = 100;

  private final PrintWriter terminal;
  private final long start = System.nanoTime();
  private final Timer timer = new Timer("tarn-progress", true);
  private String shown = "";
  private boolean over;

  Progress(PrintWriter terminal) {
    super(terminal);
    this.terminal = terminal;
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            show();
          }
        },
        QUIET_MILLIS,
        TICK_MILLIS);
  }

  double seconds() {
    return (System.nanoTime() - start) / 1e9;
  }

  private synchronized void show() {
    if (!over) {
      shown =
          String.format(
              Locale.ROOT,
              "%c %.1f s, Ctrl-C cancels",
              SPINNER.charAt((int) (seconds() * 10) % SPINNER.length()),
              seconds());
      terminal.print("\r" + shown);
      terminal.flush();
    }
  }

  @Override
  public void write(String text, int offset, int length) throws IOException {
    close();
    super.write(text, offset, length);
  }

  /** Erases the line, and leaves the terminal open. */
  @Override
  public synchronized void close() {
    over = true;
    timer.cancel();
    if (!shown.isEmpty()) {
      terminal.print("\r" + " ".repeat(shown.length()) + "\r");
      shown = "";
    }
  }
}
