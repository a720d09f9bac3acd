package dev.tarn.testing.jdbc;

import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.testing.Queries;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

/** The counts and keys that writes give back. */
public abstract class RowChangeSuite extends JdbcSuite {
  @Test
  void eachStatementCountsItsRows() throws SQLException {
    execute(
        connection,
        "CREATE TABLE t USING json PARTITIONED BY (p) AS SELECT id, id % 3 AS p FROM range(9)");
    try (Statement statement = connection.createStatement()) {
      assertThat(statement.executeUpdate("UPDATE t SET id = id WHERE id < 4")).isEqualTo(4);
      assertThat(statement.executeUpdate("DELETE FROM t WHERE p = 2")).isEqualTo(3);
      assertThat(
              statement.executeUpdate(
                  "MERGE INTO t USING (VALUES (0), (0), (50)) s ON id = col1 WHEN MATCHED THEN"
                      + " DELETE WHEN NOT MATCHED THEN INSERT (id) VALUES (col1)"))
          .isEqualTo(2);
    }
    try (PreparedStatement update =
        connection.prepareStatement("UPDATE t SET p = ? WHERE id >= ?")) {
      for (int least : new int[] {6, 100, 50}) {
        update.setInt(1, least);
        update.setInt(2, least);
        update.addBatch();
      }
      assertThat(update.executeBatch()).containsExactly(3, 0, 1);
    }
  }

  @Test
  void identityValuesComeBackAsKeys() throws SQLException {
    execute(
        connection,
        "CREATE TABLE t (name STRING, id BIGINT GENERATED ALWAYS AS IDENTITY (START WITH 10"
            + " INCREMENT BY 5)) USING parquet");
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO t (name) VALUES (?)", new String[] {"ID"})) {
      for (int i = 0; i < 5000; i++) {
        insert.setString(1, "n" + i);
        insert.addBatch();
      }
      insert.executeBatch();
      assertThat(Queries.rows(insert.getGeneratedKeys(), "id"))
          .isEqualTo(query(connection, "SELECT id FROM t ORDER BY CAST(substr(name, 2) AS INT)"));
    }
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(
          "MERGE INTO t USING (SELECT 'new' AS name) s ON t.name = s.name WHEN NOT MATCHED THEN"
              + " INSERT *",
          Statement.RETURN_GENERATED_KEYS);
      assertThat(Queries.rows(statement.getGeneratedKeys())).containsExactly("25010");
      statement.executeUpdate("INSERT INTO t (name) VALUES ('last')", new int[] {1});
      assertThat(Queries.rows(statement.getGeneratedKeys())).isEmpty();
    }
  }

  /** With no key, DBeaver names the row by all its old values, and sets a savepoint if it may. */
  @Test
  void dbeaverEditsACell() throws SQLException {
    execute(
        connection,
        "CREATE TABLE people USING csv OPTIONS (header true) AS SELECT * FROM VALUES (1, 'Ann',"
            + " NULL), (2, 'Bob', DATE '2000-01-02'), (3, 'Cy', NULL) v(id, name, born)");
    connection.setAutoCommit(false);
    assertThat(connection.getMetaData().supportsSavepoints()).isFalse();
    assertThat(Queries.rows(connection.getMetaData().getPrimaryKeys(null, "default", "people")))
        .isEmpty();
    try (Statement page = connection.createStatement()) {
      page.setMaxRows(200);
      assertThat(
              page.executeQuery("SELECT x.* FROM `default`.people x").getMetaData().isReadOnly(2))
          .isFalse();
    }
    try (PreparedStatement edit =
        connection.prepareStatement(
            "UPDATE `default`.people\n\tSET name=?\n\tWHERE id=? AND name=? AND born IS NULL",
            Statement.RETURN_GENERATED_KEYS)) {
      edit.setString(1, "Anne, \"A\"");
      edit.setInt(2, 1);
      edit.setString(3, "Ann");
      assertThat(edit.execute()).isFalse();
      assertThat(edit.getLargeUpdateCount()).isEqualTo(1);
      assertThat(edit.getGeneratedKeys().next()).isFalse();
    }
    connection.commit();
    assertThat(query(connection, "SELECT name FROM people"))
        .containsExactly("Anne, \"A\"", "Bob", "Cy");
  }
}
