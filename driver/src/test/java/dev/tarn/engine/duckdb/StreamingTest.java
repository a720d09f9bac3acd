package dev.tarn.engine.duckdb;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Results are computed as they are read, and DuckDB's habit of losing late errors stays hidden. */
class StreamingTest extends EngineTest {
  @Test
  void resultFarLargerThanMemoryCanBeRead() throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery("SELECT id, concat('row ', id) FROM range(1000000000000000)")) {
      long count = 0;
      while (count < 1_000_000 && rows.next() && rows.getLong(1) == count) {
        count++;
      }
      assertThat(rows.getString(2)).isEqualTo("row 999999");
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 2047, 2048, 300_000, 1_999_999})
  void errorAtAnyRowArrivesAsItself(long row) {
    assertRefused(
        Condition.ARITHMETIC_OVERFLOW,
        () -> drain("SELECT 9223372036854775807 + IF(id = " + row + ", 1, 0) FROM range(2000000)"));
    SQLException raised =
        assertRefused(
            Condition.USER_RAISED_EXCEPTION,
            () ->
                drain(
                    "SELECT id, IF(id = "
                        + row
                        + ", raise_error('at ' || id), 0) FROM range(2000000)"));
    assertThat(raised.getMessage()).endsWith("at " + row);
  }

  @Test
  void severalResultsOfOneConnectionStayOpen() throws SQLException {
    try (Statement first = connection.createStatement();
        ResultSet rows = first.executeQuery("SELECT id FROM range(5000000)")) {
      assertThat(query(connection, "SELECT count(*) FROM range(7)")).containsExactly("7");
      assertThat(rows.next()).isTrue();
      assertThat(rows.getLong(1)).isZero();
    }
  }

  @Test
  void tryCastOfTextFileColumnKeepsEveryRow() throws SQLException {
    execute(connection, "CREATE TABLE t USING csv AS SELECT * FROM VALUES ('1'), ('x') AS v(s)");

    assertThat(query(connection, "SELECT count(*), sum(try_cast(s AS INT)) FROM t"))
        .containsExactly("2|1");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void abandonedResultLeavesNoFileOpen() throws IOException, SQLException {
    execute(
        connection,
        "CREATE TABLE t USING csv AS SELECT id, repeat('x', 100) AS s FROM range(300000)");
    try (Statement statement = connection.createStatement()) {
      assertThat(statement.executeQuery("SELECT * FROM t").next()).isTrue();
    }

    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      assertThat(descriptors.map(StreamingTest::target))
          .doesNotContainAnyElementsOf(dataFiles("t"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "csv"})
  void fileRemovedUnderQueryIsAConflict(String format) throws IOException, SQLException {
    execute(connection, "CREATE TABLE t (id BIGINT) USING " + format, "INSERT INTO t VALUES (1)");
    List<Path> files = dataFiles("t");
    try (Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery("SELECT id FROM range(20000000) UNION ALL SELECT id FROM t")) {
      Files.delete(files.get(0));
      try {
        assertThat(count(rows)).isEqualTo(20_000_001);
      } catch (SQLException conflict) {
        assertThat(conflict.getSQLState()).isEqualTo(Condition.CONCURRENT_CHANGE.sqlState());
      }
    }
  }

  private void drain(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      count(statement.executeQuery(sql));
    }
  }

  private static long count(ResultSet rows) throws SQLException {
    long count = 0;
    while (rows.next()) {
      count++;
    }
    return count;
  }

  private static Path target(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor);
    } catch (IOException closedMeanwhile) {
      return descriptor;
    }
  }
}
