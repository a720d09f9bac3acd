package dev.tarn.testing.jdbc;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static dev.tarn.testing.Queries.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Preparing, running, batching, limiting and stopping statements. */
public abstract class StatementSuite extends JdbcSuite {
  @Test
  void preparingChangesNothingAndDescribesTheResult() throws SQLException {
    execute(connection, "CREATE TABLE t (d DECIMAL(38,2)) USING parquet");
    assertThat(connection.prepareStatement("DROP TABLE t").getMetaData()).isNull();
    PreparedStatement select =
        connection.prepareStatement("SELECT d AS amount, '?' FROM t WHERE d > ? /* ? */");
    assertThat(select.getParameterMetaData().getParameterCount()).isOne();
    assertThat(select.getMetaData().getColumnLabel(1)).isEqualTo("amount");
    assertThat(select.getMetaData().getPrecision(1)).isEqualTo(38);
    assertRefused(Condition.UNBOUND_SQL_PARAMETER, select::executeQuery);
  }

  @Test
  void parametersAreSetByName() throws SQLException {
    CallableStatement statement = connection.prepareCall("SELECT :b, :a, :b + 1");
    statement.setString("a", "x");
    statement.setInt("b", 1);
    assertThat(rows(statement.executeQuery())).containsExactly("1|x|2");
    assertRefused(Condition.INVALID_INDEX, () -> statement.setInt("c", 1));
  }

  @Test
  void escapesAreTranslatedOutsideQuotes() throws SQLException {
    assertThat(
            query(
                connection,
                """
        SELECT {fn UCASE({fn INSERT('abcd', 2, 2, ',')})}, {fn TIMESTAMPADD(SQL_TSI_DAY, 1, {ts '2020-02-28 01:00:00'})},
          {fn CONVERT('7', SQL_INTEGER)}, {fn TRUNCATE(-1.29, 1)}, {fn DAYNAME({d '2020-02-28'})}, '{d }', 'a_' LIKE 'a!_' {escape '!'}, 'a' LIKE 'a' {escape '\\'}
        FROM {oj range(5) a LEFT JOIN range(1) b ON a.id = b.id} {limit 1}"""))
        .containsExactly("A,D|2020-02-29 01:00:00|7|-1.2|Friday|{d }|true|true");
    assertThat(
            query(
                connection,
                "SELECT 'a_' LIKE 'a\\_' ESCAPE '\\', 'ab' LIKE 'a\\_' ESCAPE '\\', ' escape \\''"))
        .containsExactly("true|false| escape '");
    assertRefused(Condition.NOT_SUPPORTED, () -> execute(connection, "{call p()}"));
  }

  @Test
  void parametersOfEscapesCountAsTheyAreWritten() throws SQLException {
    PreparedStatement positional =
        connection.prepareStatement(
            "SELECT ?, '?' LIKE '?' ESCAPE '\\', {fn insert({fn insert('abcdef', ?, ?, ?)}, ?, 0, '?')} /* ? */, {fn truncate(?, ?)}, ?");
    List<Object> values = List.of("first", 2, 3, "XY", 1, new BigDecimal("-1.29"), 1, "last");
    assertThat(positional.getParameterMetaData().getParameterCount()).isEqualTo(values.size());
    for (int i = 0; i < values.size(); i++) {
      positional.setObject(i + 1, values.get(i));
    }
    assertThat(rows(positional.executeQuery())).containsExactly("first|true|?aXYef|-1.2|last");

    PreparedStatement named =
        connection.prepareStatement("SELECT {fn insert('abcdef', :at, :length, :text)}");
    named.setInt(1, 2);
    named.setInt(2, 3);
    named.setString(3, "XY");
    assertThat(rows(named.executeQuery())).containsExactly("aXYef");
  }

  @Test
  void truncateKeepsEveryDigit() throws SQLException {
    assertThat(
            query(
                connection,
                """
      SELECT {fn truncate(9007199254740993, 0)}, {fn truncate(-9223372036854775808, -1)},
        {fn truncate(-1234567890123456789012345678.987654321, 8)}, {fn truncate(0.29D, 2)},
        {fn truncate(CAST(NULL AS INT), 0)}"""))
        .containsExactly(
            "9007199254740993|-9223372036854775800|-1234567890123456789012345678.98765432|0.29|null");
    assertThat(query(connection, "SELECT DISTINCT {fn truncate(rand() - 0.5, 0)} FROM range(200)"))
        .containsExactly("0");
    assertThat(
            query(
                connection,
                "SELECT {fn truncate(id - 15, -1)}, {fn truncate(sum(id) / 4, 1)} FROM range(7) GROUP BY {fn truncate(id - 15, -1)} ORDER BY 1"))
        .containsExactly("-10|3.7", "0|1.5");
  }

  @Test
  void batchOfInsertsIsOneFilePerPartition() throws Exception {
    execute(connection, "CREATE TABLE t (i INT, s STRING, p INT) USING parquet PARTITIONED BY (p)");
    PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?)");
    for (int i = 0; i < 3000; i++) {
      insert.setInt(1, i);
      insert.setObject(2, i % 2 == 0 ? null : "odd", Types.VARCHAR);
      insert.setInt(3, i % 3);
      insert.addBatch();
    }
    assertThat(insert.executeBatch()).hasSize(3000).containsOnly(1);
    assertThat(query(connection, "SELECT count(*), count(s), sum(i) FROM t"))
        .containsExactly("3000|1500|4498500");
    try (Stream<Path> files = Files.walk(warehouse.resolve("t"))) {
      assertThat(files.filter(file -> file.toString().endsWith(".parquet"))).hasSize(3);
    }
  }

  @Test
  void failedBatchSaysWhatWasDone() throws SQLException {
    execute(connection, "CREATE TABLE t (i TINYINT) USING parquet");
    PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)");
    for (int value : new int[] {1, 1000}) {
      insert.setInt(1, value);
      insert.addBatch();
    }
    assertThat(
            ((BatchUpdateException)
                    assertRefused(Condition.CAST_OVERFLOW_IN_TABLE_INSERT, insert::executeBatch))
                .getUpdateCounts())
        .isEmpty();
    Statement statement = connection.createStatement();
    statement.addBatch("INSERT INTO t VALUES (2), (3)");
    statement.addBatch("INSERT INTO absent VALUES (4)");
    assertThat(
            ((BatchUpdateException)
                    assertRefused(Condition.TABLE_OR_VIEW_NOT_FOUND, statement::executeBatch))
                .getUpdateCounts())
        .containsExactly(2);
    statement.addBatch("INSERT INTO t VALUES (5)");
    statement.addBatch("INSERT INTO t VALUES (1000)");
    assertThat(
            ((BatchUpdateException)
                    assertRefused(Condition.CAST_OVERFLOW_IN_TABLE_INSERT, statement::executeBatch))
                .getUpdateCounts())
        .isEmpty();
    assertThat(query(connection, "SELECT i FROM t ORDER BY i")).containsExactly("2", "3");
  }

  @Test
  void maxRowsLimitsQueriesButNotWrites() throws SQLException {
    PreparedStatement select = connection.prepareStatement("SELECT id FROM range(1000000000000)");
    select.setMaxRows(2);
    assertThat(rows(select.executeQuery())).hasSize(2);
    execute(connection, "CREATE TABLE t (i BIGINT) USING parquet");
    Statement statement = connection.createStatement();
    statement.setMaxRows(2);
    assertThat(statement.executeUpdate("INSERT INTO t SELECT id FROM range(5)")).isEqualTo(5);
    assertThat(rows(statement.executeQuery("SHOW FUNCTIONS"))).hasSize(2);
  }

  @Test
  void resultsStreamSideBySideAndKnowTheirPlace() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setFetchSize(0);
    ResultSet first = statement.executeQuery("SELECT id FROM range(100000) ORDER BY id");
    ResultSet second =
        connection.createStatement().executeQuery("SELECT id FROM range(100000) ORDER BY id");
    assertThat(first.isBeforeFirst()).isTrue();
    for (int i = 0; i < 100_000; i++) {
      assertThat(
              first.next()
                  && second.next()
                  && first.isLast() == (i == 99_999)
                  && first.getInt(1) == i
                  && second.getInt(1) == i)
          .isTrue();
    }
    assertThat(first.next()).isFalse();
    assertThat(first.isAfterLast()).isTrue();
    assertRefused(Condition.CURSOR_NOT_OPEN, () -> first.getInt(1));
    statement.closeOnCompletion();
    first.close();
    assertThat(statement.isClosed()).isTrue();
  }

  @Test
  void errorAfterManyRowsIsNotTheEnd() {
    assertRefused(
        Condition.DIVIDE_BY_ZERO,
        () -> query(connection, "SELECT 1 DIV (id - 300000) FROM range(300001)"));
  }

  @Test
  void cancelStopsOneRunOnly() throws Exception {
    Statement statement = connection.createStatement();
    CompletableFuture<SQLException> run =
        CompletableFuture.supplyAsync(
            () ->
                assertRefused(
                    Condition.QUERY_CANCELED, () -> rows(statement.executeQuery(ENDLESS_QUERY))));
    while (!run.isDone()) {
      statement.cancel();
      Thread.sleep(50);
    }
    run.get();
    statement.cancel();
    assertThat(rows(statement.executeQuery("SELECT 1"))).containsExactly("1");
  }

  @Test
  void timeoutStopsAWriteAndLeavesNothing() throws SQLException {
    execute(connection, "CREATE TABLE t (i BIGINT) USING parquet");
    Statement statement = connection.createStatement();
    statement.setQueryTimeout(1);
    assertThat(
            (Throwable)
                assertRefused(
                    Condition.QUERY_TIMED_OUT,
                    () -> statement.execute("INSERT INTO t " + ENDLESS_QUERY)))
        .isInstanceOf(SQLTimeoutException.class);
    assertThat(query(connection, "SELECT count(*) FROM t")).containsExactly("0");
  }

  @Test
  void warningsOfARunAreOnItsStatement() throws Exception {
    Path file = Files.writeString(warehouse.resolve("numbers.csv"), "1\n".repeat(50_000) + "one\n");
    execute(
        connection,
        "CREATE TABLE t (i INT) USING csv OPTIONS (mode 'DROPMALFORMED') LOCATION '" + file + "'");
    Statement statement = connection.createStatement();
    assertThat(rows(statement.executeQuery("SELECT i FROM t"))).hasSize(50_000);
    assertThat((Throwable) statement.getWarnings()).hasMessageContaining("numbers.csv");
    statement.clearWarnings();
    assertThat((Throwable) statement.getWarnings()).isNull();
  }

  @Test
  void errorsHaveTheirClassAndPlace() {
    assertThat(
            (Throwable)
                assertRefused(
                    Condition.PARSE_SYNTAX_ERROR,
                    () -> execute(connection, "SELECT 1\n+ + FROM FROM )")))
        .isInstanceOf(SQLSyntaxErrorException.class)
        .hasMessageContaining("line 2");
  }
}
