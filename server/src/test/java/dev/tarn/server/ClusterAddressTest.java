package dev.tarn.server;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tarn.api.Condition;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may say where the Spark cluster is, and what happens when there is none. */
class ClusterAddressTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tarn.spark.url",
        "tarn.spark.user",
        "tarn.spark.driverPath",
        "tarn.metastore.url"
      })
  void aRemoteClientCannotSetIt(String key) throws Exception {
    try (TestServer server = new TestServer(folder, List.of());
        Connection remote = DriverManager.getConnection(server.url())) {
      assertRefused(
          Condition.CANNOT_MODIFY_STATIC_CONFIG, () -> execute(remote, "SET " + key + " = x"));
      assertThat(
              assertThrows(
                      SQLException.class,
                      () -> DriverManager.getConnection(server.url() + "?" + key + "=x"))
                  .getMessage())
          .contains(key);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "jdbc:nothing://cluster;password=hidden"})
  void withoutAClusterOnlyQueriesFailAndNoSecretShows(String url) throws Exception {
    Properties settings = new Properties();
    settings.putAll(
        Map.of("tarn.engine", "spark", "tarn.spark.url", url, "tarn.spark.password", "hidden"));
    try (Connection tarn = DriverManager.getConnection("jdbc:tarn:" + folder, settings)) {
      execute(tarn, "CREATE TABLE t (n INT)");
      assertThat(
              assertRefused(Condition.CLUSTER_FAILURE, () -> query(tarn, "SELECT n FROM t"))
                  .getMessage())
          .contains("tarn.spark.url")
          .doesNotContain("hidden");
      assertThat(query(tarn, "SET")).isNotEmpty().noneMatch(row -> row.contains("hidden"));
      execute(tarn, "SET tarn.engine = duckdb");
      assertThat(query(tarn, "SELECT count(n) FROM t")).containsExactly("0");
    }
  }
}
