package dev.tarn.testing.jdbc;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import dev.tarn.jdbc.TarnDataSource;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;

/** A connection's state, its settings and its stand-ins for transactions. */
public abstract class ConnectionSuite extends JdbcSuite {
  @Test
  void schemaFollowsUseAndBelongsToOneConnection() throws SQLException {
    execute(
        connection, "CREATE DATABASE sales", "USE sales", "CREATE TEMPORARY VIEW v AS SELECT 1");
    assertThat(connection.getSchema()).isEqualTo("sales");
    try (Connection other = new TarnDataSource(deployment.url()).getConnection()) {
      assertThat(other.getSchema()).isEqualTo("default");
      assertRefused(Condition.TABLE_OR_VIEW_NOT_FOUND, () -> query(other, "SELECT * FROM v"));
      assertRefused(Condition.SCHEMA_NOT_FOUND, () -> other.setSchema("a`b"));
    }
  }

  @Test
  void readOnlyConnectionRefusesWrites() throws SQLException {
    execute(connection, "CREATE TABLE t (i INT) USING parquet");
    try (Connection reader = DriverManager.getConnection(deployment.url() + "?readOnly=true")) {
      assertThat(reader.getMetaData().isReadOnly()).isTrue();
      for (String write :
          List.of("INSERT INTO t VALUES (1)", "DROP TABLE t", "CREATE DATABASE d")) {
        assertRefused(Condition.READ_ONLY_CONNECTION, () -> execute(reader, write));
      }
      assertThat(query(reader, "SELECT count(*) FROM t")).containsExactly("0");
      reader.setReadOnly(false);
      execute(reader, "DROP TABLE t");
    }
  }

  @Test
  void readOnlyConnectionChangesItsOwnViewsAndNoGlobalOne() throws SQLException {
    execute(connection, "CREATE GLOBAL TEMPORARY VIEW g AS SELECT 1");
    try (Connection reader = DriverManager.getConnection(deployment.url() + "?readOnly=true")) {
      for (String change :
          List.of(
              "CREATE GLOBAL TEMPORARY VIEW other AS SELECT 2",
              "CREATE OR REPLACE GLOBAL TEMPORARY VIEW g AS SELECT 2",
              "CREATE OR REPLACE GLOBAL TEMPORARY VIEW g (i INT) USING csv OPTIONS (path 'g')",
              "ALTER VIEW global_temp.g AS SELECT 2",
              "ALTER VIEW global_temp.g RENAME TO h",
              "ALTER TABLE GLOBAL_TEMP.G RENAME TO h",
              "DROP VIEW global_temp.g",
              "DROP TABLE IF EXISTS global_temp.g",
              "EXECUTE IMMEDIATE 'DROP VIEW global_temp.g'")) {
        assertRefused(Condition.READ_ONLY_CONNECTION, () -> execute(reader, change));
      }
      execute(
          reader,
          "CREATE TEMPORARY VIEW g AS SELECT 2",
          "ALTER VIEW g AS SELECT 3",
          "ALTER VIEW g RENAME TO h",
          "DROP VIEW h",
          "CACHE TABLE global_temp.g");
      assertThat(query(reader, "SELECT * FROM global_temp.g")).containsExactly("1");
    }
  }

  @Test
  void readOnlyConnectionRunsTheComputedStatementThatItChecked() throws SQLException {
    execute(connection, "CREATE DATABASE d");
    String either =
        "EXECUTE IMMEDIATE if(unix_micros(now()) % 2 = 0, 'USE default', 'DROP DATABASE d')";
    try (Connection reader = DriverManager.getConnection(deployment.url() + "?readOnly=true")) {
      for (int i = 0; i < 40; i++) {
        try {
          execute(reader, either);
        } catch (SQLException e) {
          assertThat(e.getMessage()).startsWith("[READ_ONLY_CONNECTION]");
        }
      }
    }
    assertThat(query(connection, "SHOW DATABASES")).contains("d");
  }

  @Test
  void underAutoCommitARollbackFailsWhenItWouldHaveToUndoAWrite() throws SQLException {
    execute(connection, "CREATE TABLE t (i INT) USING parquet");
    connection.commit();
    execute(connection, "SELECT * FROM t", "USE default", "SET x = 1");
    connection.rollback();
    execute(connection, "INSERT INTO t VALUES (1)");
    assertRefused(Condition.CANNOT_ROLL_BACK, connection::rollback);
    connection.rollback();
    assertThat(query(connection, "SELECT * FROM t")).containsExactly("1");
  }

  @Test
  void settingsComeFromTheUrlAndTheProperties() throws SQLException {
    Properties properties = new Properties();
    properties.put("spark.sql.ansi.doubleQuotedIdentifiers", true);
    try (Connection quoting =
        DriverManager.getConnection(
            deployment.url() + "?spark.sql.session.timeZone=+02:00", properties)) {
      assertThat(quoting.getMetaData().getIdentifierQuoteString()).isEqualTo("\"");
      assertThat(quoting.getMetaData().getURL()).isEqualTo(deployment.url());
      assertThat(query(quoting, "SELECT \"id\", current_timezone() FROM range(1)"))
          .containsExactly("0|+02:00");
    }
    assertRefused(
        Condition.INVALID_CONF_VALUE,
        () -> DriverManager.getConnection(deployment.url() + "?readOnly=maybe"));
  }

  @Test
  void everyListedPropertyTakesItsListedValue() throws SQLException {
    Properties properties = new Properties();
    for (DriverPropertyInfo property :
        DriverManager.getDriver(deployment.url()).getPropertyInfo(deployment.url(), null)) {
      assertThat(property.description).isNotBlank();
      properties.put(property.name, property.value);
    }
    try (Connection explicit = DriverManager.getConnection(deployment.url(), properties)) {
      assertThat(explicit.isValid(5)).isTrue();
    }
  }

  @Test
  void closingEndsItsStatements() throws SQLException {
    ResultSet result =
        connection.createStatement().executeQuery("SELECT * FROM range(100000000000)");
    DatabaseMetaData metadata = connection.getMetaData();
    connection.close();
    assertThat(connection.isValid(1)).isFalse();
    assertRefused(Condition.CURSOR_NOT_OPEN, result::next);
    assertRefused(Condition.CONNECTION_CLOSED, connection::createStatement);
    assertRefused(Condition.CONNECTION_CLOSED, metadata::getSchemas);
  }

  @Test
  void optionsThatCannotTakeEffectWarn() throws SQLException {
    connection
        .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
        .close();
    assertThat((Throwable) connection.getWarnings()).hasMessageContaining("only move forward");
    connection.clearWarnings();
    assertThat((Throwable) connection.getWarnings()).isNull();
  }
}
