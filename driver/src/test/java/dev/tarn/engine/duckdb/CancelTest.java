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

  /** Each of these spends hours on a single value, while it is planned or while it runs. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT repeat('a', 60) RLIKE '(.*a){30}b\\\\1'",
        "SELECT regexp_replace(repeat('a', 60 + int(id)), '(.*a){30}b\\\\1', '') FROM range(2)",
        "SELECT split(repeat('a', 60 + int(id)), '(.*a){30}b\\\\1') FROM range(2)",
        "SELECT try_parse_url('http://h?' || repeat('a', 60), 'QUERY', '(.*a){30}b')",
        "SELECT levenshtein(repeat('a', 3000000), repeat('b', 3000000))",
        "SELECT levenshtein(repeat('a', 3000000 + int(id)), repeat('b', 3000000)) FROM range(2)",
        "SELECT repeat('a', 9000000) LIKE '%' || repeat('a', 500000) || 'b%'",
        "SELECT exists(sequence(1, 1000000), x -> exists(sequence(1, 1000000), y -> x = -y))",
        "SELECT max(col + id) FROM range(1000000), LATERAL explode(sequence(id, 2000000000))"
      })
  void longFunctionStops(String sql) throws SQLException {
    assertCancelled(sql, 300);
  }

  @Test
  void sequenceLargerThanMemoryGivesItsFirstRows() throws SQLException {
    assertThat(query(connection, "SELECT explode(sequence(1, 2000000000)) LIMIT 2"))
        .containsExactly("1", "2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sequence(1, 60000000)",
        "array_repeat(sequence(1, 9000), 9000)",
        "transform(sequence(1, 9000), x -> sequence(1, 9000))"
      })
  void arrayLargerThanMemoryIsRefused(String array) {
    assertRefused(
        Condition.COLLECTION_SIZE_LIMIT_EXCEEDED, () -> query(connection, "SELECT " + array));
  }
}
