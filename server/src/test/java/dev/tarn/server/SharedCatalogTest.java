package dev.tarn.server;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import dev.tarn.testing.Postgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Warehouses whose catalog is in PostgreSQL. */
@EnabledIfEnvironmentVariable(named = Postgres.URL_VARIABLE, matches = ".+")
class SharedCatalogTest {
  @TempDir Path folder;

  @Test
  void twoServersSeeEachOthersChangesAndLoseNoWrite() throws Exception {
    try (TestServer one = new TestServer(folder, List.of());
        TestServer two = new TestServer(folder, List.of());
        Connection first = DriverManager.getConnection(one.url());
        Connection second = DriverManager.getConnection(two.url())) {
      execute(
          first,
          "CREATE TABLE t (id BIGINT GENERATED ALWAYS AS IDENTITY, p BIGINT) PARTITIONED BY (p)");
      execute(second, "ALTER TABLE t ADD COLUMNS (note STRING DEFAULT 'x')");
      ExecutorService pool = Executors.newFixedThreadPool(2);
      List<Callable<Connection>> writers =
          Stream.of(first, second)
              .<Callable<Connection>>map(
                  connection ->
                      () -> {
                        for (int i = 0; i < 10; i++) {
                          execute(connection, "INSERT INTO t (p) SELECT id % 3 FROM range(10)");
                        }
                        return connection;
                      })
              .toList();
      for (Future<Connection> writer : pool.invokeAll(writers)) {
        assertThat(query(writer.get(), "SELECT count(DISTINCT id), count(note) FROM t"))
            .containsExactly("200|200");
      }
      pool.shutdown();
    }
    assertThat(folder.resolve("_tarn/metastore.db")).doesNotExist();
  }

  @Test
  void aLostConnectionIsAnErrorAndTheNextStatementReconnects() throws Exception {
    try (Connection tarn = connect("");
        Connection admin = Postgres.connect(folder)) {
      execute(tarn, "CREATE TABLE t USING csv AS SELECT 1 AS n");
      execute(
          admin,
          "CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); PERFORM pg_sleep(5); RETURN NULL; END'",
          "CREATE CONSTRAINT TRIGGER at_commit AFTER UPDATE ON tables INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION hang_up()");
      assertThat(
              assertRefused(
                      Condition.STORAGE_FAILURE,
                      () -> execute(tarn, "INSERT OVERWRITE t VALUES (2)"))
                  .getMessage())
          .contains("cannot be reached");
      assertThat(query(tarn, "SELECT n FROM t")).containsExactly("1");
      execute(
          admin,
          "DROP TRIGGER at_commit ON tables",
          "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'Tarn'");
      execute(tarn, "INSERT OVERWRITE t VALUES (3)");
      assertThat(query(tarn, "SELECT n FROM t")).containsExactly("3");
    }
  }

  @Test
  void thePasswordIsNeverShown() throws Exception {
    Properties settings = new Properties();
    settings.setProperty("tarn.metastore.url", Postgres.URL + "?password=" + Postgres.PASSWORD);
    settings.setProperty("tarn.metastore.password", Postgres.PASSWORD);
    try (Connection tarn = DriverManager.getConnection("jdbc:tarn:" + folder, settings)) {
      for (String sql :
          List.of(
              "SET",
              "SET -v",
              "SET tarn.metastore.password",
              "SELECT '${tarn.metastore.password} ${tarn.metastore.url}'")) {
        assertThat(query(tarn, sql)).isNotEmpty().noneMatch(row -> row.contains(Postgres.PASSWORD));
      }
      // An open connection lends its credentials to no other.
      assertThat(
              assertRefused(
                      Condition.STORAGE_FAILURE, () -> connect("?tarn.metastore.password=mistyped"))
                  .getMessage())
          .contains("authentication failed")
          .doesNotContain("mistyped");
    }
  }

  @Test
  void aWarehouseIsNeverUsedWithASecondCatalog(@TempDir Path copy) throws Exception {
    connect("").close();
    assertThat(
            assertRefused(Condition.STORAGE_FAILURE, () -> connect("?tarn.metastore.url="))
                .getMessage())
        .contains("in PostgreSQL");
    assertThat(
            assertRefused(
                    Condition.STORAGE_FAILURE,
                    () ->
                        connect(
                            "?tarn.metastore.url="
                                + Postgres.URL.replaceFirst("postgres$", "template1")))
                .getMessage())
        .contains("does not have this warehouse's schema");
    Files.copy(
        folder.resolve("_tarn/postgresql"),
        Files.createDirectory(copy.resolve("_tarn")).resolve("postgresql"));
    assertThat(
            assertRefused(
                    Condition.STORAGE_FAILURE,
                    () -> DriverManager.getConnection("jdbc:tarn:" + copy))
                .getMessage())
        .contains("belongs to the warehouse at");
  }

  @Test
  void aRemoteClientCannotNameTheCatalog() {
    try (TestServer server = new TestServer(folder, List.of())) {
      assertRefused(
          Condition.CONNECTION_REJECTED,
          () -> DriverManager.getConnection(server.url() + "?tarn.metastore.url=" + Postgres.URL));
    }
  }

  private Connection connect(String query) throws SQLException {
    return DriverManager.getConnection("jdbc:tarn:" + folder + query);
  }
}
