package dev.tarn.command;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.api.Catalog;
import dev.tarn.api.Column;
import dev.tarn.api.Condition;
import dev.tarn.testing.Queries;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What one connection's prepared statements, cache and views see of another's changes. */
class SeveralConnectionsTest extends WarehouseFixture {
  @Test
  void aPreparedQueryNeverReturnsTheDataOfAReplacedColumnOrField() throws SQLException {
    execute(
        "CREATE TABLE t AS SELECT 1 AS k, 'old' AS a, named_struct('x', 1, 'y', 'old') AS s",
        "CACHE TABLE t");
    try (PreparedStatement prepared =
        connection.prepareStatement("SELECT a, s.y FROM t WHERE k = ?")) {
      prepared.setInt(1, 1);
      assertThat(rows(prepared.executeQuery())).containsExactly("old|old");
      elsewhere("ALTER TABLE t DROP COLUMNS a, s.y");
      assertRefused(Condition.UNRESOLVED_COLUMN, prepared::executeQuery);
      elsewhere("ALTER TABLE t ADD COLUMNS (a STRING, s.y STRING)");
      assertThat(rows(prepared.executeQuery())).containsExactly("null|null");
    }
  }

  @Test
  void aPreparedInsertWritesToTheColumnThatNowHasTheName() throws SQLException {
    execute("CREATE TABLE t (a INT, b INT) USING csv");
    try (PreparedStatement prepared =
        connection.prepareStatement("INSERT INTO t (a, b) VALUES (1, 2)")) {
      prepared.executeUpdate();
      elsewhere("ALTER TABLE t DROP COLUMN a", "ALTER TABLE t ADD COLUMN a INT");
      prepared.executeUpdate();
    }
    assertThat(query("SELECT a, b FROM t")).containsExactlyInAnyOrder("null|2", "1|2");
  }

  @Test
  void preparingChangesNothingAndKnowsTheColumns() throws SQLException {
    try (PreparedStatement create = connection.prepareStatement("CREATE TABLE t AS SELECT 1 AS a");
        PreparedStatement set = connection.prepareStatement("SET my.key = 1")) {
      assertThat(create.getMetaData()).isNull();
      assertThat(set.getMetaData().getColumnLabel(2)).isEqualTo("value");
    }
    assertThat(query("SHOW TABLES")).isEmpty();
    assertThat(query("SET my.key")).containsExactly("my.key|<undefined>");
  }

  @Test
  void theCacheFollowsAnotherConnectionsWrites() throws SQLException {
    execute("CREATE TABLE t AS SELECT 1 AS n", "CACHE TABLE total AS SELECT sum(n) AS s FROM t");
    elsewhere("INSERT INTO t VALUES (2)");
    assertThat(query("SELECT * FROM total")).containsExactly("3");
    elsewhere("CREATE OR REPLACE TABLE t AS SELECT 7 AS n");
    assertThat(query("SELECT * FROM total")).containsExactly("7");
  }

  @Test
  void aResultThatIsStillOpenOutlivesTheCacheItReads() throws SQLException {
    execute("CACHE TABLE big AS SELECT id FROM range(300000)");
    try (PreparedStatement prepared = connection.prepareStatement("SELECT * FROM big")) {
      ResultSet open = prepared.executeQuery();
      execute("CLEAR CACHE");
      assertThat(rows(open)).hasSize(300_000);
    }
  }

  @Test
  void columnsAddedAtOnceAreAllKept() throws SQLException {
    execute("CREATE TABLE t (k INT)");
    IntStream.range(0, 8)
        .mapToObj(
            i ->
                CompletableFuture.runAsync(
                    () ->
                        assertThatNoException()
                            .isThrownBy(() -> elsewhere("ALTER TABLE t ADD COLUMN c" + i + " INT")),
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(connection.unwrap(Catalog.class).listColumns("t"))
        .map(Column::id)
        .hasSize(9)
        .doesNotHaveDuplicates();
  }

  @Test
  void globalTemporaryViewsLastUntilTheLastConnectionCloses() throws SQLException {
    elsewhere(
        "CREATE GLOBAL TEMPORARY VIEW g AS SELECT 1 AS n",
        "CREATE TEMPORARY VIEW own AS SELECT 1 AS n");
    assertThat(query("SHOW VIEWS IN global_temp")).containsExactly("global_temp|g|true");
    connection.close();
    connection = connect();
    assertThat(query("SHOW VIEWS IN global_temp")).isEmpty();
  }

  @Test
  void aReadOnlyConnectionMayStillChangeItself() throws SQLException {
    execute("CREATE TABLE t AS SELECT 1 AS n", "CREATE VIEW v AS SELECT * FROM t");
    connection.setReadOnly(true);
    execute(
        "SET a.b = 1",
        "USE default",
        "CACHE TABLE c AS SELECT * FROM t",
        "ALTER VIEW c RENAME TO d",
        "DROP VIEW d",
        "DECLARE x = 1");
    for (String write :
        List.of(
            "DROP VIEW v",
            "ALTER TABLE t ADD COLUMN m INT",
            "ANALYZE TABLE t COMPUTE STATISTICS",
            "CREATE DATABASE d")) {
      assertThatThrownBy(() -> execute(write)).as(write).hasMessageContaining("read-only");
    }
  }

  private void elsewhere(String... statements) throws SQLException {
    try (Connection other = connect()) {
      Queries.execute(other, statements);
    }
  }
}
