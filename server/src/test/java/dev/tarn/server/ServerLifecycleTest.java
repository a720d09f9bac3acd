package dev.tarn.server;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static dev.tarn.testing.Queries.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.api.Condition;
import dev.tarn.server.access.Authenticator;
import dev.tarn.server.session.ServedWarehouse;
import dev.tarn.server.session.ServerLimits;
import dev.tarn.testing.jdbc.JdbcSuite;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Limits, expiry, lost replies, the log and stopping. */
@Timeout(120)
class ServerLifecycleTest {
  private static final Duration NEVER = Duration.ofHours(1);
  private static final Duration SOON = Duration.ofSeconds(1);
  private static final String MANY_ROWS = "SELECT id FROM range(100000000000)";

  @TempDir Path warehouse;

  private TestServer serve(ServerLimits limits) {
    return new TestServer(
        new ServedWarehouse(warehouse, Map.of(), List.of()), Authenticator.NONE, limits, null);
  }

  @Test
  void limitsRefuseAndRecover() throws SQLException {
    try (TestServer server = serve(TestServer.limits(1, 1, NEVER, NEVER))) {
      try (Connection connection = DriverManager.getConnection(server.url())) {
        assertRefused(
            Condition.CONNECTION_REJECTED, () -> DriverManager.getConnection(server.url()));
        ResultSet open = connection.createStatement().executeQuery(MANY_ROWS);
        assertRefused(Condition.LIMIT_EXCEEDED, () -> query(connection, "SELECT 1"));
        open.close();
        assertThat(query(connection, "SELECT 1")).containsExactly("1");
      }
      DriverManager.getConnection(server.url()).close();
    }
  }

  @Test
  void expiredCursorIsAnErrorAndNeverRunsAgain() throws Exception {
    try (TestServer server = serve(TestServer.limits(9, 9, NEVER, SOON))) {
      for (String url : List.of(server.url(), server.avaticaUrl("protobuf"))) {
        try (Connection connection = DriverManager.getConnection(url)) {
          ResultSet rows = connection.createStatement().executeQuery(MANY_ROWS);
          Http.awaitMetric(server.port(), "tarn_statements_active 0");
          assertThatThrownBy(() -> rows(rows)).hasMessageContaining("CURSOR_NOT_OPEN");
        }
      }
      assertThat(server.log).hasSize(2);
    }
  }

  @Test
  void abandonedConnectionIsClosed() throws Exception {
    try (TestServer server = serve(TestServer.limits(9, 9, SOON, NEVER));
        Connection connection = DriverManager.getConnection(server.url())) {
      Http.awaitMetric(server.port(), "tarn_connections 0");
      assertThat(connection.isValid(5)).isFalse();
      assertRefused(Condition.CONNECTION_CLOSED, () -> query(connection, "SELECT 1"));
    }
  }

  @Test
  void theTransactionOfAClientThatVanishesIsRolledBack() throws Exception {
    try (TestServer server = serve(TestServer.limits(9, 9, SOON, NEVER))) {
      Connection vanishing = DriverManager.getConnection(server.url());
      vanishing.setAutoCommit(false);
      execute(vanishing, "CREATE TABLE t (i INT) USING parquet", "INSERT INTO t VALUES (1)");
      Http.awaitMetric(server.port(), "tarn_connections 0");
      assertRefused(Condition.CONNECTION_CLOSED, vanishing::commit);
      assertThat(warehouse.toFile().list()).containsExactlyInAnyOrder("_tarn", "t");
      assertThat(warehouse.resolve("t")).isEmptyDirectory();
    }
  }

  @Test
  void aCommitWhoseReplyIsLostSaysThatItMayHaveLanded() throws Exception {
    try (TestServer server = new TestServer(warehouse, List.of());
        LossyProxy proxy = new LossyProxy(server.port());
        Connection connection =
            DriverManager.getConnection("jdbc:tarn://localhost:" + proxy.port())) {
      connection.setAutoCommit(false);
      execute(connection, "CREATE TABLE t (i INT) USING parquet", "INSERT INTO t VALUES (1)");
      proxy.loseNextReply();
      assertRefused(Condition.COMMIT_OUTCOME_UNKNOWN, connection::commit);
      assertThat(query(connection, "SELECT * FROM t")).containsExactly("1");
    }
  }

  @Test
  void statementStopsWhenItsClientHangsUpAndNotBefore() throws Exception {
    try (TestServer server = new TestServer(warehouse, List.of());
        LossyProxy proxy = new LossyProxy(server.port());
        Connection connection =
            DriverManager.getConnection("jdbc:tarn://localhost:" + proxy.port())) {
      Statement patient = connection.createStatement();
      patient.setQueryTimeout(3);
      assertRefused(Condition.QUERY_TIMED_OUT, () -> patient.execute(JdbcSuite.ENDLESS_QUERY));
      CompletableFuture<?> run =
          CompletableFuture.runAsync(
              () ->
                  assertRefused(
                      Condition.CONNECTION_LOST, () -> query(connection, JdbcSuite.ENDLESS_QUERY)));
      Http.awaitMetric(server.port(), "tarn_statements_active 1");
      proxy.cutAll();
      run.get();
      Http.awaitMetric(server.port(), "tarn_statements_active 0");
    }
  }

  @Test
  void driverNeverSendsAWriteAgain() throws Exception {
    try (TestServer server = new TestServer(warehouse, List.of());
        LossyProxy proxy = new LossyProxy(server.port());
        Connection connection =
            DriverManager.getConnection("jdbc:tarn://localhost:" + proxy.port())) {
      execute(connection, "CREATE TABLE t (i INT) USING parquet");
      proxy.loseNextReply();
      assertRefused(
          Condition.CONNECTION_LOST, () -> execute(connection, "INSERT INTO t VALUES (1)"));
      assertThat(query(connection, "SELECT * FROM t")).containsExactly("1");
    }
  }

  @Test
  void logHasOneLinePerStatementAndNoSecrets() throws Exception {
    try (TestServer server = new TestServer(warehouse, List.of());
        Connection connection = DriverManager.getConnection(server.url())) {
      execute(connection, "SET my.key = hunter2");
      query(connection, "SELECT /* hunter2 */\n'hunter2' AS `a\nb`");
      assertRefused(
          Condition.CAST_INVALID_INPUT, () -> query(connection, "SELECT CAST(\"hunter2\" AS INT)"));
      assertThat(server.log)
          .map(line -> line.replaceAll("^\\S+ | ms=\\d+", ""))
          .containsExactly(
              "connection=1 user=- outcome=OK rows=1 sql=SET my.key = ?",
              "connection=1 user=- outcome=OK rows=1 sql=SELECT '?' AS `a b`",
              "connection=1 user=- outcome=CAST_INVALID_INPUT rows=0 sql=SELECT CAST('?' AS INT)");
      assertThat(Http.get(server.port(), "/metrics"))
          .contains("tarn_statements_succeeded_total 2\n", "tarn_statements_failed_total 1\n");
    }
  }

  @Test
  void stoppingLetsOpenResultsFinish() throws Exception {
    TestServer server = serve(new ServerLimits(9, 9, 1 << 20, NEVER, NEVER, NEVER));
    String url = server.url();
    try (Connection connection = DriverManager.getConnection(url + "/default")) {
      assertThat(Http.get(server.port(), "/health")).endsWith("ok\n");
      ResultSet open = connection.createStatement().executeQuery("SELECT id FROM range(200000)");
      CompletableFuture<Void> stopped = CompletableFuture.runAsync(server::close);
      while (!Http.get(server.port(), "/health").startsWith("HTTP/1.1 503")) {
        Thread.sleep(20);
      }
      assertRefused(Condition.CONNECTION_REJECTED, () -> DriverManager.getConnection(url));
      assertThat(rows(open)).hasSize(200_000);
      stopped.get();
      assertThat(connection.isValid(1)).isFalse();
      assertRefused(Condition.CONNECTION_FAILED, () -> DriverManager.getConnection(url));
    }
  }

  @Test
  void stoppingCancelsWhatOutlastsItsTimeout() throws Exception {
    TestServer server = serve(new ServerLimits(9, 9, 1 << 20, NEVER, NEVER, Duration.ZERO));
    try (Connection connection = DriverManager.getConnection(server.url())) {
      CompletableFuture<?> run =
          CompletableFuture.runAsync(
              () ->
                  assertThatThrownBy(
                          () -> query(connection, "SELECT repeat('a', 60) RLIKE '((a+)+)+\\\\2b'"))
                      .isInstanceOf(SQLException.class));
      Http.awaitMetric(server.port(), "tarn_statements_active 1");
      server.close();
      run.get();
    }
  }
}
