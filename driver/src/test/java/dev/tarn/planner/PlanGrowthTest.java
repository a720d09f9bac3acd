package dev.tarn.planner;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import dev.tarn.testing.Queries;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shapes whose plans could double with each level. At these depths, such a plan never ends. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PlanGrowthTest {
  private static final int DEPTH = 40;
  @TempDir static Path warehouse;
  private static Connection connection;

  @BeforeAll
  static void connect() throws SQLException {
    connection = DriverManager.getConnection("jdbc:tarn:" + warehouse);
    execute(
        connection,
        "CREATE TABLE t USING parquet PARTITIONED BY (p) AS SELECT id, id % 2 AS p FROM range(3)");
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "nullif(#, 1); 0, null, 2",
        "CASE # WHEN 0 THEN 0 WHEN 1 THEN 1 ELSE 7 END; 0, 1, 7",
        "if(# BETWEEN 1 AND 5, 1, 0); 0, 1, 1",
        "CASE WHEN # BETWEEN 1 AND 1 THEN 1 END; null, 1, null",
        "nvl2(#, 3, 4); 3, 3, 3",
        "nullifzero(#); null, 1, 2",
        "decode(#, 0, 0, 1, 1, 9); 0, 1, 9",
        "pmod(#, 2); 0, 1, 0",
        "# DIV 1; 0, 1, 2",
        "length(substring(#, 1, 1)); 1, 1, 1"
      })
  void nestedCallsStayLinear(String shape, String rows) throws SQLException {
    String nested = "id";
    for (int i = 0; i < DEPTH; i++) {
      nested = shape.replace("#", nested);
    }
    assertThat(query("SELECT " + nested + " AS v FROM t ORDER BY id"))
        .containsExactly(rows.split(", "));
  }

  @Test
  void chainedAliasesStayLinear() throws SQLException {
    String items = terms(DEPTH, ", ", i -> "a%d + a%1$d AS a%d".formatted(i, i + 1));
    assertThat(
            query("SELECT a" + DEPTH + " FROM (SELECT id AS a0, " + items + " FROM t) ORDER BY 1"))
        .containsExactly("0", "" + (1L << DEPTH), "" + (2L << DEPTH));
  }

  @Test
  void selfJoinedViewsStayLinear() throws SQLException {
    execute(connection, "CREATE VIEW v0 AS SELECT id, p FROM t");
    for (int i = 0; i < 20; i++) {
      execute(
          connection,
          "CREATE VIEW v%d AS SELECT a.id, b.p FROM v%d a JOIN v%2$d b ON a.id = b.id"
              .formatted(i + 1, i));
    }
    assertThat(query("SELECT id FROM v20 WHERE p = 0 ORDER BY id")).containsExactly("0", "2");
  }

  @Test
  void takesThousandsOfAlternatives() throws SQLException {
    assertThat(
            query(
                "SELECT id FROM t WHERE " + terms(1000, " OR ", i -> "(id = " + i + " AND p = 1)")))
        .containsExactly("1");
    assertThat(
            query(
                "SELECT count(*), sum(n) FROM ("
                    + terms(2000, " UNION ALL ", i -> "SELECT " + i + " AS n")
                    + ")"))
        .containsExactly("2000|1999000");
  }

  @Test
  void refusesAStatementOfTooManyParts() throws SQLException {
    execute(
        connection, "CREATE VIEW wide AS " + terms(500, " UNION ALL ", i -> "SELECT rand() AS r"));
    assertRefused(
        Condition.LIMIT_EXCEEDED,
        () -> query(terms(500, " UNION ALL ", i -> "SELECT r FROM wide")));
  }

  private static String terms(int count, String separator, IntFunction<String> term) {
    return IntStream.range(0, count).mapToObj(term).collect(Collectors.joining(separator));
  }

  private static List<String> query(String sql) throws SQLException {
    return Queries.query(connection, sql);
  }
}
