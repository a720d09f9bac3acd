package dev.tarn.cli.sql;

import dev.tarn.api.Condition;
import dev.tarn.jdbc.base.SqlErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs a connection's statements one after another, so that a signal can stop the current one. */
final class StatementRunner {
  /** Output that nobody reads blocks for ever, and must not keep the process alive. */
  private static final Duration TIME_TO_UNDO = Duration.ofMillis(1500);

  private final Connection connection;
  private @Nullable Statement running;
  private boolean stopped;

  interface Work {
    void on(Statement statement) throws SQLException;
  }

  StatementRunner(Connection connection) {
    this.connection = connection;
  }

  Connection connection() {
    return connection;
  }

  void run(Work work) throws SQLException {
    try (Statement statement = begin()) {
      work.on(statement);
    } finally {
      end();
    }
  }

  private synchronized Statement begin() throws SQLException {
    if (stopped) {
      throw SqlErrors.of(Condition.QUERY_CANCELED, "The process was told to stop.");
    }
    running = connection.createStatement();
    return running;
  }

  private synchronized void end() {
    running = null;
    notifyAll();
  }

  synchronized void cancel() throws SQLException {
    if (running != null) {
      running.cancel();
    }
  }

  /** Starts no more statements, and lets the current one take back its files before the exit. */
  synchronized void stop() throws SQLException, InterruptedException {
    stopped = true;
    long deadline = System.nanoTime() + TIME_TO_UNDO.toNanos();
    while (running != null && deadline - System.nanoTime() > 0) {
      // A statement that had not yet begun would miss a single cancel.
      cancel();
      TimeUnit.MILLISECONDS.timedWait(this, 50);
    }
  }
}
