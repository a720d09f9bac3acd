package dev.tarn.server.session;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.server.access.User;
import dev.tarn.spi.Backend;
import dev.tarn.spi.BatchEntry;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** One client's backend, and the statements that are open on it. */
public final class ServedSession {
  private final String label;
  private final User user;
  private final Backend backend;
  private final Quota statementQuota;
  private final Activity activity;
  private final Set<ServedStatement> statements = ConcurrentHashMap.newKeySet();
  private int callsInProgress;
  private long lastUsed = System.nanoTime();
  private boolean closed;

  ServedSession(long number, User user, Backend backend, Quota statementQuota, Activity activity) {
    this.label = "connection=" + number + " user=" + user.name();
    this.user = user;
    this.backend = backend;
    this.statementQuota = statementQuota;
    this.activity = activity;
    setReadOnly(false);
  }

  public User user() {
    return user;
  }

  /** Returns the backend, for all but running statements. */
  public Backend backend() {
    return backend;
  }

  /** A read-only user stays so. That is no error, since pools reset this flag as a routine. */
  public void setReadOnly(boolean readOnly) {
    backend.setReadOnly(readOnly || user.readOnly());
  }

  /** Admits a statement, which the caller must then execute. */
  public synchronized ServedStatement admit(String sql) {
    checkOpen();
    statementQuota.take();
    long start = System.nanoTime();
    ServedStatement statement =
        new ServedStatement(
            backend,
            sql,
            (ended, rows, failure) -> {
              statements.remove(ended);
              statementQuota.giveBack();
              activity.statement(label, sql, rows, System.nanoTime() - start, failure);
            });
    statements.add(statement);
    return statement;
  }

  /** Returns the text that stands for a batch in the log. */
  public static String summary(List<BatchEntry> batch) {
    return "BATCH OF "
        + batch.size()
        + batch.stream()
            .filter(BatchEntry::isInsert)
            .findFirst()
            .map(entry -> ": " + entry.sql())
            .orElse("");
  }

  /** Serves one request, during which the session does not expire. */
  <T> T serve(Supplier<T> request) {
    enter();
    try {
      return request.get();
    } finally {
      leave();
    }
  }

  private synchronized void enter() {
    checkOpen();
    callsInProgress++;
  }

  private synchronized void leave() {
    callsInProgress--;
    lastUsed = System.nanoTime();
  }

  private void checkOpen() {
    if (closed) {
      throw unknown();
    }
  }

  static TarnException unknown() {
    return Condition.CONNECTION_CLOSED.error(
        "The server does not know this connection. It was closed or idle for too long, or the server restarted. Connect again.");
  }

  void stopWorkOf(Thread worker) {
    statements.forEach(statement -> statement.stopIfServedBy(worker));
  }

  /** Drops results that went unread, and returns whether the whole session is to be closed. */
  boolean expire(ServerLimits limits) {
    statements.forEach(statement -> statement.expireIfIdleFor(limits.cursorIdle()));
    synchronized (this) {
      if (closed
          || callsInProgress > 0
          || System.nanoTime() - lastUsed <= limits.connectionIdle().toNanos()) {
        return false;
      }
      closed = true;
    }
    activity.expired(label);
    return true;
  }

  void close() {
    synchronized (this) {
      closed = true;
    }
    try (backend) {
      statements.forEach(
          statement ->
              statement.cancel(
                  Condition.QUERY_CANCELED.error(
                      "The statement was canceled, because its connection closed.")));
    }
  }
}
