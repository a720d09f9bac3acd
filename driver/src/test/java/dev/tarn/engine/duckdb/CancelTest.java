package dev.tarn.engine.duckdb;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Statements that would never end stop when asked, wherever they are, and leave the engine well.
 */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CancelTest extends EngineTest {
  private static final String ENDLESS = "range(1000000000000000)";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT max(id % 7) FROM " + ENDLESS,
        "SELECT max(soundex(CAST(id AS STRING))) FROM " + ENDLESS,
        "SELECT id FROM " + ENDLESS + " WHERE id % 2000000000000000 < 3000000"
      })
  void queryStops(String sql) throws SQLException {
    for (int delay : List.of(0, 2, 300)) {
      assertCancelled(sql, delay);
    }
    assertThat(query(connection, "SELECT count(*) FROM range(3)")).containsExactly("3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "parquet PARTITIONED BY (p)", "json"})
  void writeStopsAndAddsNothing(String layout) throws IOException, SQLException {
    execute(connection, "CREATE TABLE t (id BIGINT, p BIGINT) USING " + layout);
    for (int delay = 0; delay < 100; delay += 10) {
      assertCancelled("INSERT INTO t SELECT id, id % 3 FROM " + ENDLESS, delay);
    }
    assertThat(dataFiles("t")).isEmpty();

    execute(connection, "INSERT INTO t VALUES (1, 2)");
    assertThat(query(connection, "SELECT * FROM t")).containsExactly("1|2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CACHE TABLE t AS SELECT max(id % 7) AS n FROM " + ENDLESS,
        "CREATE TABLE t USING parquet PARTITIONED BY (p) AS SELECT rand(1) AS n, max(id % 7) AS p FROM "
            + ENDLESS
      })
  void holdingRowsStops(String sql) throws SQLException {
    for (int delay : List.of(0, 2, 300)) {
      assertCancelled(sql, delay);
    }
    assertThat(query(connection, "SHOW TABLES")).isEmpty();
  }

  @Test
  void closingFromAnotherThreadFailsTheReaderCleanly() throws Exception {
    for (int round = 0; round < 20; round++) {
      Statement statement = connection.createStatement();
      ResultSet rows = statement.executeQuery("SELECT id FROM " + ENDLESS);
      CountDownLatch reading = new CountDownLatch(1);
      CompletableFuture<SQLException> reader =
          CompletableFuture.supplyAsync(() -> readUntilFailure(rows, reading));
      reading.await();
      statement.close();
      assertThat(reader.get().getSQLState()).doesNotStartWith("XX");
    }
  }

  private static SQLException readUntilFailure(ResultSet rows, CountDownLatch reading) {
    try {
      for (long expected = 0; rows.next() && rows.getLong(1) == expected; expected++) {
        reading.countDown();
      }
      throw new AssertionError("The rows ended or were wrong");
    } catch (SQLException e) {
      return e;
    } finally {
      reading.countDown();
    }
  }

  /** Cancelling is repeated only because it does nothing before the statement has started. */
  private void assertCancelled(String sql, int delayMillis) throws SQLException {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    try (Statement statement = connection.createStatement()) {
      Future<?> cancelling =
          timer.scheduleWithFixedDelay(
              () -> cancel(statement), delayMillis, 50, TimeUnit.MILLISECONDS);
      assertRefused(Condition.QUERY_CANCELED, () -> runToEnd(statement, sql));
      cancelling.cancel(false);
    } finally {
      timer.shutdown();
    }
  }

  private static void runToEnd(Statement statement, String sql) throws SQLException {
    boolean more = statement.execute(sql);
    while (more) {
      more = statement.getResultSet().next();
    }
  }

  private static void cancel(Statement statement) {
    try {
      statement.cancel();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
