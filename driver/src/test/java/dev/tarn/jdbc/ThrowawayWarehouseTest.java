package dev.tarn.jdbc;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The URLs that other embedded databases take for one that does not last. */
class ThrowawayWarehouseTest {
  private static Connection connect(String rest) throws SQLException {
    return DriverManager.getConnection("jdbc:tarn:" + rest);
  }

  @Test
  void aNamedOneIsSharedUntilItsLastConnectionCloses(@TempDir Path external) throws SQLException {
    Path folder;
    try (Connection first = connect("mem:shared")) {
      try (Connection second = connect("mem:shared");
          Connection other = connect("mem:other")) {
        execute(
            second,
            "CREATE TABLE t USING csv AS SELECT 7",
            "CREATE TABLE kept USING csv LOCATION '" + external + "' AS SELECT 8");
        assertThat(query(other, "SHOW TABLES")).isEmpty();
      }
      assertThat(query(first, "SELECT * FROM t")).containsExactly("7");
      folder = Path.of(URI.create(query(first, "SELECT '${spark.sql.warehouse.dir}'").get(0)));
      assertThat(folder.resolve("t")).isDirectory();
    }
    assertThat(folder).doesNotExist();
    assertThat(Path.of("mem:shared")).doesNotExist();
    assertThat(external).isNotEmptyDirectory();
    try (Connection again = connect("mem:shared")) {
      assertThat(query(again, "SHOW TABLES")).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {":memory:", "mem:"})
  void oneWithoutANameBelongsToItsConnection(String rest) throws SQLException {
    try (Connection first = connect(rest);
        Connection second = connect(rest)) {
      execute(first, "CREATE TABLE t (i INT) USING csv");
      assertThat(query(second, "SHOW TABLES")).isEmpty();
    }
  }

  @Test
  void itTakesNoCatalogThatWouldOutliveIt() {
    assertRefused(
        Condition.INVALID_CONF_VALUE, () -> connect("mem:x?tarn.metastore.url=jdbc:postgresql:w"));
  }
}
