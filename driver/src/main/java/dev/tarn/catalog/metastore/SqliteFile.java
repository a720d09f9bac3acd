package dev.tarn.catalog.metastore;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import java.nio.file.Path;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/**
 * This JVM's one connection to a SQLite file.
 *
 * <p>File locks belong to a process, so two copies of SQLite in one JVM, as two class loaders make,
 * ignore each other's locks and lose commits. Only one copy may therefore have the file open at a
 * time. The copies share nothing but the JDK, so they meet at an interned string: it is the monitor
 * of every transaction, and the name of a system property that is set while the file is open. A
 * copy that finds the property set signals the monitor, and the holder closes its connection.
 */
final class SqliteFile implements Store {

  private static final int BUSY_TIMEOUT_MILLIS = 60_000;
  private static final int RETRY_MILLIS = 5;

  private final Path file;
  private final String monitor;
  private @Nullable Sql connection;
  private boolean syncsCommits;
  private boolean closed;

  SqliteFile(Path file) {
    this.file = file;
    monitor = ("dev.tarn.metastore.open:" + file).intern();
  }

  @Override
  public <T> T transaction(Access access, Function<Sql, T> work) {
    synchronized (monitor) {
      Sql sql = connect();
      if (access != Access.READ && syncsCommits != (access == Access.WRITE_DURABLY)) {
        sql.execute(syncsCommits ? "PRAGMA synchronous = NORMAL" : "PRAGMA synchronous = FULL");
        syncsCommits = !syncsCommits;
      }
      sql.update(access == Access.READ ? "BEGIN" : "BEGIN IMMEDIATE");
      boolean committed = false;
      try {
        T result = work.apply(sql);
        sql.update("COMMIT");
        committed = true;
        return result;
      } finally {
        if (!committed) {
          rollBack(sql);
        }
      }
    }
  }

  /** Lets readers run beside a writer, and a commit cost one sync. The file remembers it. */
  void useWriteAheadLog() {
    synchronized (monitor) {
      // SQLite does not wait for its lock here, as it does elsewhere.
      for (int waited = 0; ; waited += RETRY_MILLIS) {
        try {
          connect().execute("PRAGMA journal_mode = WAL");
          return;
        } catch (Sql.FailedException e) {
          if (!is(e.error, SQLiteErrorCode.SQLITE_BUSY) || waited > BUSY_TIMEOUT_MILLIS) {
            throw e;
          }
          pause();
        }
      }
    }
  }

  @Override
  public long clockMillis() {
    return System.currentTimeMillis();
  }

  @Override
  public String name() {
    return file.toString();
  }

  @Override
  public TarnException explain(SQLException error) {
    if (error instanceof SQLDataException || meansDamage(error)) {
      return damaged(error);
    }
    return Condition.STORAGE_FAILURE.error(
        "The catalog "
            + Quoting.name(name())
            + " cannot be used: "
            + reason(error)
            + ". Put that right and try again.",
        error);
  }

  @Override
  public boolean rulesOutCommit(SQLException error) {
    return is(error, SQLiteErrorCode.SQLITE_FULL) || is(error, SQLiteErrorCode.SQLITE_BUSY);
  }

  TarnException damaged(@Nullable Throwable cause) {
    String detail =
        "The catalog "
            + Quoting.name(name())
            + " is damaged or missing, and was left as it is. Restore the folder "
            + Quoting.name(Metastore.FOLDER)
            + " from a backup, or move it away to start an empty catalog.";
    return cause == null
        ? Condition.STORAGE_FAILURE.error(detail)
        : Condition.STORAGE_FAILURE.error(detail, cause);
  }

  @Override
  public void close() {
    synchronized (monitor) {
      closed = true;
      disconnect();
    }
  }

  static boolean isEmpty(Sql sql) {
    return sql.number("SELECT count(*) FROM (SELECT 1 FROM sqlite_schema LIMIT 1)") == 0;
  }

  private static boolean meansDamage(SQLException error) {
    return is(error, SQLiteErrorCode.SQLITE_CORRUPT)
        || is(error, SQLiteErrorCode.SQLITE_NOTADB)
        || is(error, SQLiteErrorCode.SQLITE_ERROR);
  }

  /** Says in plain words why SQLite failed. */
  private static String reason(SQLException error) {
    if (is(error, SQLiteErrorCode.SQLITE_BUSY)) {
      return "another process has held it locked for a minute";
    } else if (is(error, SQLiteErrorCode.SQLITE_FULL)) {
      return "the disk is full";
    } else if (is(error, SQLiteErrorCode.SQLITE_READONLY)
        || is(error, SQLiteErrorCode.SQLITE_CANTOPEN)) {
      return "it or its folder is not writable";
    }
    return is(error, SQLiteErrorCode.SQLITE_IOERR)
        ? "the disk reported an error"
        : String.valueOf(error.getMessage());
  }

  private static boolean is(SQLException error, SQLiteErrorCode code) {
    return (error.getErrorCode() & 0xff) == code.code;
  }

  private Sql connect() {
    while (connection == null && !closed && System.getProperty(monitor) != null) {
      monitor.notifyAll();
      pause();
    }
    if (closed) {
      throw Condition.STORAGE_FAILURE.error(
          "The warehouse has been closed. Open a new connection.");
    }
    if (connection == null) {
      Sql opened = open();
      connection = opened;
      syncsCommits = true;
      System.setProperty(monitor, "true");
      Thread holder = new Thread(() -> holdUntilWanted(opened), "tarn-metastore");
      holder.setDaemon(true);
      holder.start();
      return opened;
    }
    return connection;
  }

  private Sql open() {
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.enableFullSync(true);
    config.setGetGeneratedKeys(false);
    try {
      return new Sql(config.createConnection("jdbc:sqlite:" + file.toUri()));
    } catch (SQLException e) {
      throw new Sql.FailedException(e);
    }
  }

  @SuppressWarnings({
    "WaitNotInLoop",
    "ReferenceEquality"
  }) // Waking for no reason only costs a reconnection.
  private void holdUntilWanted(Sql held) {
    synchronized (monitor) {
      try {
        if (connection == held) {
          monitor.wait();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      if (connection == held) {
        disconnect();
      }
    }
  }

  private void disconnect() {
    Sql open = connection;
    if (open != null) {
      connection = null;
      try {
        open.close();
      } finally {
        System.clearProperty(monitor);
        monitor.notifyAll();
      }
    }
  }

  private void rollBack(Sql sql) {
    try {
      sql.execute("ROLLBACK");
    } catch (Sql.FailedException e) {
      // Closing ends the transaction, if SQLite has not ended it already.
      disconnect();
    }
  }

  /**
   * A signal does not cut it short, or two waiters would keep waking each other and starve the
   * holder.
   */
  private void pause() {
    long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS);
    try {
      for (long left = end - System.nanoTime(); left > 0; left = end - System.nanoTime()) {
        TimeUnit.NANOSECONDS.timedWait(monitor, left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Condition.QUERY_CANCELED.error(
          "The thread was interrupted while it waited for the catalog.", e);
    }
  }
}
