package dev.tarn.server;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import dev.tarn.spi.ForeignDriver;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What the scripts do not show of Spark as the engine. {@code .ci/with-spark} gives it a cluster.
 */
@EnabledIfEnvironmentVariable(named = "TARN_SPARK_URL", matches = ".+")
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class SparkEngineTest {
  private static final String CLUSTER = System.getenv("TARN_SPARK_URL");
  private static final String ENDLESS =
      "SELECT 1 AS n FROM range(1000000000000000) WHERE xxhash64(id) = 0";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {"USING parquet", "USING orc", "USING json", "USING csv", "STORED AS TEXTFILE"})
  void aChangedTableReadsTheSameOnBothEngines(String format) throws Exception {
    try (Connection tarn = connect("")) {
      execute(
          tarn,
          "SET a =",
          "CREATE TABLE t (old INT, gone STRING, at TIMESTAMP, p STRING) "
              + format
              + " PARTITIONED BY (p)",
          "INSERT INTO t VALUES (1, 'x', TIMESTAMP'2024-03-10 02:30:00Z', 'it''s ${a}/ø'), (2, 'y', NULL, NULL)",
          "ALTER TABLE t RENAME COLUMN old TO n",
          "ALTER TABLE t DROP COLUMN gone",
          "ALTER TABLE t ADD COLUMNS (added INT)",
          "ALTER TABLE t ADD PARTITION (p = 'far') LOCATION '"
              + folder.resolve("far [1] {*}")
              + "'",
          "INSERT INTO t (n, added, p) SELECT n + 2, 9, 'far' FROM t WHERE p IS NULL");
      assertOnBothEngines(
          tarn,
          "SELECT n, unix_seconds(at), added, p FROM t ORDER BY n",
          "1|1710037800|null|it's /ø",
          "2|null|null|null",
          "4|null|9|far");
    }
  }

  @Test
  void defaultsAndGeneratedValuesAreTheSameOnBothEngines() throws Exception {
    try (Connection tarn = connect("")) {
      execute(
          tarn,
          "CREATE TABLE t (id BIGINT GENERATED ALWAYS AS IDENTITY, n BIGINT, twice BIGINT GENERATED ALWAYS AS (n * 2))",
          "INSERT INTO t (n) SELECT id FROM range(100)",
          "ALTER TABLE t ADD COLUMNS (note STRING DEFAULT 'old')",
          "ALTER TABLE t ALTER COLUMN note SET DEFAULT 'new'",
          "INSERT INTO t (n) VALUES (1000)");
      assertOnBothEngines(
          tarn,
          "SELECT note, count(DISTINCT id), sum(twice) FROM t GROUP BY note ORDER BY note",
          "new|1|2000",
          "old|100|9900");
    }
  }

  @Test
  void aViewKeepsItsSettings() throws Exception {
    try (Connection tarn = connect("")) {
      execute(
          tarn,
          "SET spark.sql.ansi.enabled = false",
          "SET TIME ZONE '+05:00'",
          "CREATE VIEW v AS SELECT 1 / id AS ratio, hour(timestamp_seconds(id)) AS hour FROM range(1)",
          "SET spark.sql.ansi.enabled = true",
          "SET TIME ZONE '+01:00'");
      assertOnBothEngines(tarn, "SELECT *, hour(timestamp_seconds(hour)) FROM v", "null|5|1");
    }
  }

  @Test
  void aResultThatTheClustersVersionTypesOtherwiseIsRefused() throws Exception {
    try (Connection tarn = connect("")) {
      // Spark 4.1 reverses a BINARY as text.
      assertRefused(
          Condition.NOT_SUPPORTED,
          () -> query(tarn, "SELECT reverse(binary(string(id))) FROM range(1)"));
    }
  }

  @Test
  void theClusterKeepsNothing() throws Exception {
    try (Connection tarn = connect("")) {
      execute(tarn, "CREATE TABLE t AS SELECT id FROM range(3)", "CACHE TABLE t");
      assertThat(query(tarn, "SELECT sum(id) FROM t")).containsExactly("3");
      List<Path> jars = List.of(Path.of(System.getenv("TARN_SPARK_DRIVERPATH")));
      try (Connection spark =
          ForeignDriver.find(CLUSTER, jars).orElseThrow().connect(CLUSTER, new Properties())) {
        assertThat(query(spark, "SHOW TABLES")).isEmpty();
      }
    }
    assertThat(stagingFolders()).isEmpty();
  }

  /** The endless queries would take every core from the last one if they were still running. */
  @Test
  void cancelAndTimeoutStopTheWorkOnTheCluster() throws Exception {
    try (Connection tarn = connect("");
        Statement statement = tarn.createStatement()) {
      statement.setQueryTimeout(3);
      assertRefused(Condition.QUERY_TIMED_OUT, () -> statement.execute(ENDLESS));
      statement.setQueryTimeout(0);
      Future<Boolean> writing =
          inBackground(() -> statement.execute("CREATE TABLE t AS " + ENDLESS));
      awaitSparksWrite();
      statement.cancel();
      assertRefused(Condition.QUERY_CANCELED, () -> result(writing));
      assertThat(query(tarn, "SELECT count(*) FROM range(1000)")).containsExactly("1000");
      assertThat(query(tarn, "SHOW TABLES")).isEmpty();
    }
  }

  @Test
  void aClusterThatIsLostDuringAWriteChangesNothing() throws Exception {
    try (LossyProxy proxy =
            new LossyProxy(URI.create(CLUSTER.substring("jdbc:".length())).getPort());
        Connection tarn = connect("&tarn.spark.url=jdbc:hive2://127.0.0.1:" + proxy.port())) {
      execute(tarn, "CREATE TABLE t AS SELECT 7 AS n");
      Future<List<String>> writing =
          inBackground(() -> query(tarn, "INSERT OVERWRITE t " + ENDLESS));
      awaitSparksWrite();
      proxy.cutOpenConnections();
      assertRefused(Condition.CLUSTER_FAILURE, () -> result(writing));
      assertOnBothEngines(tarn, "SELECT n FROM t", "7");
    }
  }

  private Connection connect(String options) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:tarn:" + folder.resolve("ware house") + "?tarn.engine=spark" + options);
  }

  private static void assertOnBothEngines(Connection tarn, String sql, String... rows)
      throws SQLException {
    for (String engine : List.of("duckdb", "spark")) {
      execute(tarn, "SET tarn.engine = " + engine);
      assertThat(query(tarn, "EXPLAIN " + sql).get(0)).contains("Engine: " + engine);
      assertThat(query(tarn, sql)).as(engine).containsExactly(rows);
    }
  }

  private void awaitSparksWrite() throws InterruptedException {
    while (find("_temporary").isEmpty()) {
      Thread.sleep(50);
    }
  }

  private List<File> stagingFolders() {
    return find(".tarn-staging-");
  }

  private List<File> find(String prefix) {
    return below(folder.toFile()).filter(file -> file.getName().startsWith(prefix)).toList();
  }

  /** Unlike {@code Files.walk}, this bears with folders that vanish. */
  private static Stream<File> below(File file) {
    return Stream.ofNullable(file.listFiles())
        .flatMap(Stream::of)
        .flatMap(child -> Stream.concat(Stream.of(child), below(child)));
  }

  private static <T> Future<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }

  private static void result(Future<?> work) throws Exception {
    try {
      work.get();
    } catch (ExecutionException e) {
      throw (Exception) e.getCause();
    }
  }
}
