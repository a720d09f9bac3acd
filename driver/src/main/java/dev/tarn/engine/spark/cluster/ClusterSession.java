package dev.tarn.engine.spark.cluster;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One JDBC connection to a cluster. Its caller sends one statement at a time. */
public final class ClusterSession implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ClusterSession.class);
  private static final int FETCH_SIZE = 10_000;
  private static final long POLL_MILLIS = 50;

  /** How long a cluster has to answer a cancel or a close before it is given up. */
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private final ClusterAddress address;
  private final ClassLoader driverLoader;
  private final Connection connection;
  private final Map<String, String> sent = new HashMap<>();
  private volatile boolean lost;

  private ClusterSession(ClusterAddress address, Execution execution) throws SQLException {
    this.address = address;
    Driver driver = address.driver();
    driverLoader = driver.getClass().getClassLoader();
    connection = await(() -> driver.connect(address.url(), address.login()), null, execution);
  }

  public static ClusterSession open(ClusterAddress address, Execution execution) {
    ClusterSession session;
    try {
      session = new ClusterSession(address, execution);
    } catch (SQLException e) {
      throw Condition.CLUSTER_FAILURE.error(
          "Cannot connect to the Spark cluster at "
              + address
              + ": "
              + address.withoutSecrets(String.valueOf(e.getMessage())));
    }
    try {
      ClusterSettings.corrections(session.settings(execution))
          .forEach((key, value) -> session.set(key, value, execution));
      return session;
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  /** Returns the error for a file that went after it was listed. */
  public static TarnException filesChanged() {
    return ClusterErrors.filesChanged();
  }

  /** Returns whether the connection has failed, and the session's temporary views with it. */
  public boolean isLost() {
    return lost;
  }

  /** Sends the settings that differ from those sent before. */
  public void configure(Settings settings, Execution execution) {
    Map<String, String> wanted = ClusterSettings.of(settings);
    for (String key : List.copyOf(sent.keySet())) {
      if (!wanted.containsKey(key)) {
        execute("RESET " + Quoting.name(key), execution);
        sent.remove(key);
      }
    }
    wanted.forEach(
        (key, value) -> {
          if (!value.equals(sent.get(key))) {
            // A statement that is stopped may still have taken effect.
            sent.put(key, "");
            set(key, value, execution);
            sent.put(key, value);
          }
        });
  }

  public void execute(String sql, Execution execution) {
    release(start(sql, execution));
  }

  /**
   * Runs a statement, and returns it with its result unread. The caller must {@link #release} it.
   */
  public Statement start(String sql, Execution execution) {
    execution.checkRunning();
    LOG.debug("Sending to Spark: {}", sql);
    Statement statement = null;
    try {
      Statement created = connection.createStatement();
      statement = created;
      created.setFetchSize(FETCH_SIZE);
      await(() -> created.execute(sql), created, execution);
      return created;
    } catch (SQLException e) {
      TarnException failure = failure(e);
      release(statement);
      execution.checkRunning();
      throw failure;
    } catch (TarnException stopped) {
      release(statement);
      throw stopped;
    }
  }

  public void release(@Nullable Statement statement) {
    if (statement != null && !lost) {
      try {
        statement.close();
      } catch (SQLException e) {
        lost = ClusterErrors.isLostConnection(e);
      }
    }
  }

  public TarnException failure(SQLException error) {
    String message = address.withoutSecrets(String.valueOf(error.getMessage()));
    if (!ClusterErrors.isLostConnection(error)) {
      return ClusterErrors.translate(message);
    }
    lost = true;
    return Condition.CLUSTER_FAILURE.error(
        "The connection to the Spark cluster at %s was lost (%s). No table has changed; run the statement again."
            .formatted(address, message));
  }

  @Override
  public void close() {
    Future<?> closing =
        inBackground(
            () -> {
              connection.close();
              return connection;
            });
    try {
      closing.get(lost ? 0 : PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      LOG.debug("The session on Spark did not close", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void set(String key, String value, Execution execution) {
    execute("SET " + Quoting.name(key) + " = " + Quoting.name(value), execution);
  }

  private Map<String, String> settings(Execution execution) {
    Map<String, String> settings = new HashMap<>();
    try (Statement statement = start("SET", execution);
        ResultSet rows = statement.getResultSet()) {
      while (rows.next()) {
        settings.put(rows.getString(1), rows.getString(2));
      }
    } catch (SQLException e) {
      throw failure(e);
    }
    return settings;
  }

  /** Waits on another thread's call, so that a cluster that has gone silent can be left. */
  private <T> T await(Callable<T> call, @Nullable Statement running, Execution execution)
      throws SQLException {
    Future<T> result = inBackground(call);
    try {
      while (true) {
        try {
          return result.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException stillRunning) {
          execution.checkRunning();
        }
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof SQLException refused
          ? refused
          : new SQLException(String.valueOf(e.getCause()), e.getCause());
    } catch (TarnException stopped) {
      cancel(running, result);
      throw stopped;
    } catch (InterruptedException e) {
      cancel(running, result);
      Thread.currentThread().interrupt();
      throw Condition.QUERY_CANCELED.error("The statement's thread was interrupted.");
    }
  }

  /** A cancel that arrives before the statement does nothing, so it is sent again and again. */
  private void cancel(@Nullable Statement running, Future<?> result) {
    if (running == null) {
      return;
    }
    Future<?> cancelling =
        inBackground(
            () -> {
              while (!result.isDone() && !lost) {
                running.cancel();
                Thread.sleep(POLL_MILLIS);
              }
              return running;
            });
    try {
      cancelling.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      lost = true;
    } catch (InterruptedException e) {
      lost = true;
      Thread.currentThread().interrupt();
    }
  }

  private <T> Future<T> inBackground(Callable<T> call) {
    FutureTask<T> task = new FutureTask<>(call);
    Thread thread = new Thread(task, "tarn-spark");
    thread.setDaemon(true);
    // Hive's driver finds its helpers through the thread.
    thread.setContextClassLoader(driverLoader);
    thread.start();
    return task;
  }
}
