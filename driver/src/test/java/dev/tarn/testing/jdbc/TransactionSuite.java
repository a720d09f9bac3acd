package dev.tarn.testing.jdbc;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a connection with auto-commit off sees and publishes, beside another that has it on. */
public abstract class TransactionSuite extends JdbcSuite {
  private Connection other;

  @BeforeEach
  void createTables() throws SQLException {
    other = DriverManager.getConnection(deployment.url());
    execute(
        other,
        "CREATE TABLE a (id INT, n INT) USING parquet",
        "INSERT INTO a VALUES (1, 10), (2, 20)",
        "CREATE TABLE b (id INT, p INT) USING csv PARTITIONED BY (p)",
        "INSERT INTO b VALUES (1, 1), (2, 2)");
    connection.setAutoCommit(false);
  }

  @AfterEach
  void closeOther() throws SQLException {
    other.close();
  }

  @Test
  void writesShowOnlyToTheirConnectionUntilTheCommit() throws SQLException {
    execute(
        connection,
        "INSERT INTO a VALUES (3, 30)",
        "UPDATE a SET n = n + 1 WHERE id > 1",
        "DELETE FROM a WHERE id = 1",
        "INSERT INTO b VALUES (3, 3), (4, 4)",
        "DELETE FROM b WHERE p IN (1, 4)",
        "INSERT OVERWRITE b PARTITION (p = 2) VALUES (5)",
        "OPTIMIZE a");
    assertThat(everything(connection)).containsExactly("2|21", "3|31", "3|3", "5|2", "p=2", "p=3");
    assertThat(everything(other)).containsExactly("1|10", "2|20", "1|1", "2|2", "p=1", "p=2");
    connection.commit();
    assertThat(everything(other)).containsExactly("2|21", "3|31", "3|3", "5|2", "p=2", "p=3");
    assertNothingStaged();
  }

  @Test
  void aRollbackLeavesNothingEvenInTheCache() throws SQLException {
    execute(connection, "CACHE TABLE a", "UPDATE a SET n = 0", "INSERT OVERWRITE b VALUES (9, 9)");
    assertThat(everything(connection)).containsExactly("1|0", "2|0", "9|9", "p=9");
    connection.rollback();
    assertThat(everything(connection)).containsExactly("1|10", "2|20", "1|1", "2|2", "p=1", "p=2");
    assertNothingStaged();
  }

  @Test
  void aFailedStatementDoesNotEndTheTransaction() throws SQLException {
    execute(connection, "UPDATE a SET n = 11 WHERE id = 1");
    assertRefused(
        Condition.DIVIDE_BY_ZERO, () -> execute(connection, "UPDATE a SET n = 1 DIV (id - 2)"));
    assertRefused(
        Condition.INVALID_OPERATION,
        () ->
            execute(
                connection,
                "INSERT OVERWRITE DIRECTORY '" + warehouse.resolve("b") + "' USING csv SELECT 1"));
    connection.commit();
    assertThat(query(other, "SELECT n FROM a ORDER BY id")).containsExactly("11", "20");
  }

  @Test
  void theLoserOfAConflictLosesAllItsWrites() throws SQLException {
    execute(connection, "UPDATE a SET n = n + 1", "INSERT INTO b VALUES (9, 9)");
    execute(other, "UPDATE a SET n = n + 100");
    assertRefused(Condition.CONCURRENT_CHANGE, () -> query(connection, "SELECT * FROM a"));
    assertRefused(Condition.CONCURRENT_CHANGE, connection::commit);
    assertThat(everything(connection))
        .containsExactly("1|110", "2|120", "1|1", "2|2", "p=1", "p=2");
    assertNothingStaged();
  }

  @Test
  void aFileConflictsOnlyWhereAConditionLooked() throws SQLException {
    execute(connection, "UPDATE b SET id = 7 WHERE p = 1", "INSERT INTO a VALUES (3, 30)");
    execute(
        other,
        "INSERT INTO b VALUES (8, 2)",
        "DELETE FROM b WHERE id = 2 AND p = 2",
        "INSERT INTO a VALUES (4, 40)");
    connection.commit();
    assertThat(query(other, "SELECT id FROM b UNION ALL SELECT id FROM a ORDER BY 1"))
        .containsExactly("1", "2", "3", "4", "7", "8");

    String upsert =
        "MERGE INTO a USING (SELECT 5 AS id, 50 AS n) s ON a.id = s.id WHEN NOT MATCHED THEN INSERT"
            + " *";
    execute(connection, upsert);
    execute(other, upsert);
    assertRefused(Condition.CONCURRENT_CHANGE, connection::commit);
    assertThat(query(other, "SELECT count(*) FROM a WHERE id = 5")).containsExactly("1");
  }

  @Test
  void aValueThatWasReadCannotBeWrittenOverALaterUpdate() throws SQLException {
    assertThat(query(connection, "SELECT n FROM a WHERE id = 1")).containsExactly("10");
    execute(other, "UPDATE a SET n = n + 100");
    assertThat(query(connection, "SELECT n FROM a WHERE id = 2")).containsExactly("120");
    assertRefused(
        Condition.CONCURRENT_CHANGE, () -> execute(connection, "UPDATE a SET n = 11 WHERE id = 1"));
    assertRefused(
        Condition.CONCURRENT_CHANGE,
        () -> execute(connection, "INSERT OVERWRITE a VALUES (1, 11)"));
    execute(connection, "UPDATE a SET n = n + 1 WHERE id = 1");
    connection.commit();
    assertThat(query(other, "SELECT n FROM a WHERE id = 1")).containsExactly("111");
  }

  @Test
  void aSerializableTransactionDependsOnAllThatItRead() throws SQLException {
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    assertThat(connection.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_SERIALIZABLE);
    execute(connection, "INSERT INTO a SELECT max(id) + 10, 0 FROM b");
    connection.commit();
    execute(connection, "INSERT INTO a SELECT max(id) + 20, 0 FROM b");
    execute(other, "INSERT INTO b VALUES (3, 3)");
    assertRefused(Condition.CONCURRENT_CHANGE, () -> query(connection, "SELECT * FROM b"));
    assertRefused(Condition.CONCURRENT_CHANGE, connection::commit);
    assertThat(query(other, "SELECT max(id) FROM a")).containsExactly("12");
  }

  @Test
  void ddlAndTheEndOfManualModeCommit() throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    assertThat(metadata.supportsTransactions() && metadata.dataDefinitionCausesTransactionCommit())
        .isTrue();
    assertThat(metadata.getDefaultTransactionIsolation())
        .isEqualTo(connection.getTransactionIsolation())
        .isEqualTo(Connection.TRANSACTION_READ_COMMITTED);
    execute(
        connection,
        "DELETE FROM a WHERE id = 1",
        "CREATE TABLE c USING parquet AS SELECT * FROM a",
        "INSERT INTO c VALUES (3, 30)");
    connection.rollback();
    assertThat(query(other, "SELECT * FROM a UNION ALL SELECT * FROM c"))
        .containsExactly("2|20", "2|20");
    execute(connection, "DELETE FROM c");
    connection.setAutoCommit(true);
    assertThat(query(other, "SELECT * FROM c")).isEmpty();

    connection.setAutoCommit(false);
    execute(connection, "DELETE FROM a");
    assertRefused(
        Condition.TABLE_OR_VIEW_ALREADY_EXISTS,
        () -> execute(connection, "CREATE TABLE c (i INT)"));
    connection.close();
    assertThat(query(other, "SELECT * FROM a")).isEmpty();
  }

  @Test
  void columnsThatAMergeAddsWaitForTheCommit() throws SQLException {
    String merge =
        "MERGE WITH SCHEMA EVOLUTION INTO a USING (SELECT 1 AS id, 'x' AS note) s ON a.id = s.id"
            + " WHEN MATCHED THEN UPDATE SET *";
    execute(connection, merge);
    connection.rollback();
    assertThat(query(connection, "SELECT * FROM a WHERE id = 1")).containsExactly("1|10");
    execute(connection, merge, "UPDATE a SET note = 'y' WHERE id = 2");
    assertThat(query(other, "SELECT * FROM a WHERE id = 1")).containsExactly("1|10");
    connection.commit();
    assertThat(query(other, "SELECT * FROM a ORDER BY id")).containsExactly("1|10|x", "2|20|y");
  }

  @Test
  void aFolderWithUncommittedWritesIsNotReadByItsPath() throws SQLException {
    execute(connection, "DELETE FROM a WHERE id = 1");
    assertRefused(
        Condition.UNCOMMITTED_WRITES,
        () -> query(connection, "SELECT * FROM parquet.`" + warehouse.resolve("a") + "`"));
    connection.rollback();
  }

  @Test
  void closingRollsBackAndSaysSo() throws SQLException {
    execute(connection, "DELETE FROM a");
    assertRefused(Condition.UNCOMMITTED_WRITES, connection::close);
    assertThat(connection.isClosed()).isTrue();
    assertThat(query(other, "SELECT count(*) FROM a")).containsExactly("2");
    assertNothingStaged();
  }

  private static List<String> everything(Connection reader) throws SQLException {
    List<String> rows = new ArrayList<>(query(reader, "SELECT * FROM a ORDER BY id"));
    rows.addAll(query(reader, "SELECT * FROM b ORDER BY id"));
    rows.addAll(query(reader, "SHOW PARTITIONS b"));
    return rows;
  }

  private void assertNothingStaged() {
    assertThat(warehouse.toFile().list()).containsExactlyInAnyOrder("_tarn", "a", "b");
  }
}
