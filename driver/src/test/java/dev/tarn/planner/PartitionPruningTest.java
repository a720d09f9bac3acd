package dev.tarn.planner;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The partition {@code day=0} holds a damaged file, so a query that opens it fails. */
class PartitionPruningTest {
  @TempDir static Path warehouse;
  private static Connection connection;

  @BeforeAll
  static void createTables() throws Exception {
    connection = DriverManager.getConnection("jdbc:tarn:" + warehouse);
    execute(
        connection,
        "CREATE TABLE t PARTITIONED BY (day) AS SELECT id * 10 AS v, CAST(id AS INT) AS day FROM range(4)",
        "CREATE TABLE sound PARTITIONED BY (day) AS SELECT * FROM t",
        "CREATE VIEW shifted AS SELECT v, day + 1 AS next FROM t");
    Files.writeString(warehouse.resolve("t/day=0/damaged.parquet"), "not Parquet");
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      10 | SELECT sum(v) FROM t WHERE day = 1
      10 | SELECT sum(v) FROM t WHERE day = '1'
      50 | SELECT sum(v) FROM t WHERE day IN (2, 3) AND v > 0
      40 | SELECT sum(v) FROM t WHERE (day = 1 AND v = 10) OR (day = 3 AND v = 30)
      20 | SELECT sum(v) FROM t WHERE CAST(day AS STRING) LIKE '2%'
      10 | SELECT sum(v) FROM shifted WHERE next = 2
      30 | WITH w AS (SELECT * FROM t) SELECT a.v + b.v FROM w a, w b WHERE a.day = 1 AND b.day = 2
      20 | SELECT sum(v) FROM (SELECT * FROM t UNION ALL SELECT * FROM sound) WHERE day = 1
      30 | SELECT total FROM (SELECT day, sum(v) AS total FROM t GROUP BY day) WHERE day = 3
      10 | SELECT sum(t.v) FROM sound s LEFT JOIN t ON s.v = t.v AND t.day = 1
      20 | SELECT sum(t.v) FROM sound s JOIN t ON s.day = t.day WHERE s.day = 2
      30 | SELECT (SELECT max(v) FROM t WHERE day > 0)
      0  | SELECT count(*) FROM t WHERE 1 = 0
      """)
  void skipsPartitionsThatAFilterRulesOut(String answer, String sql) throws SQLException {
    assertThat(query(connection, sql)).containsExactly(answer);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      4 | SELECT n FROM (SELECT day, count(*) OVER () AS n FROM sound) WHERE day = 1
      0 | SELECT count(*) FROM (SELECT * FROM sound ORDER BY day LIMIT 1) WHERE day = 1
      0 | SELECT count(*) FROM range(4) r LEFT JOIN sound s ON r.id = s.day WHERE s.day IS NULL
      4 | SELECT count(*) FROM sound s LEFT JOIN range(1) r ON s.day = 1
      3 | SELECT count(*) FROM sound s ANTI JOIN range(1) r ON s.day = 1
      2 | SELECT count(*) FROM sound WHERE day = 1 OR v = 30
      3 | SELECT count(*) FROM sound WHERE day <> 0 AND 6 / day > 0
      """)
  void keepsPartitionsThatTheAnswerNeeds(String answer, String sql) throws SQLException {
    assertThat(query(connection, sql)).containsExactly(answer);
  }

  @Test
  void opensTheDamagedFileWithoutAFilter() {
    assertRefused(Condition.FAILED_READ_FILE, () -> query(connection, "SELECT sum(v) FROM t"));
  }

  @Test
  void explainShowsWhatIsKept() throws SQLException {
    assertThat(String.join("\n", query(connection, "EXPLAIN SELECT v FROM sound WHERE day > 1")))
        .contains("2 partition(s), 2 file(s)");
  }
}
