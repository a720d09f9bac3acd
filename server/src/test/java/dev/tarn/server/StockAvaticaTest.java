package dev.tarn.server;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static dev.tarn.testing.Queries.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.api.Condition;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.AvaticaSqlException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Avatica's own JDBC client, in both of its encodings. */
@ParameterizedClass
@ValueSource(strings = {"protobuf", "json"})
class StockAvaticaTest {
  @Parameter String serialization;
  private TestServer server;
  private Connection connection;

  @BeforeEach
  void connect(@TempDir Path warehouse) throws SQLException {
    server = new TestServer(warehouse, List.of());
    connection = DriverManager.getConnection(server.avaticaUrl(serialization));
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
    server.close();
  }

  @Test
  void valuesSurviveAWriteAndARead() throws SQLException {
    execute(
        connection,
        "CREATE TABLE t (b BOOLEAN, y TINYINT, l BIGINT, f FLOAT, x DOUBLE, n DECIMAL(38,10), s"
            + " STRING, z BINARY, d DATE, at TIMESTAMP) USING parquet");
    Object[] values = {
      true,
      (byte) 1,
      Long.MAX_VALUE,
      1.5f,
      0.1,
      new BigDecimal("1234567890123456789012345678.0123456789"),
      "雪",
      new byte[] {0, -1},
      Date.valueOf("2024-02-29"),
      Timestamp.valueOf("2024-02-29 23:59:58.123")
    };
    PreparedStatement insert =
        connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (int i = 0; i < values.length; i++) {
      insert.setObject(i + 1, values[i]);
    }
    assertThat(insert.executeUpdate()).isOne();
    insert.addBatch();
    insert.addBatch();
    assertThat(insert.executeBatch()).containsExactly(1, 1);
    ResultSet row =
        connection
            .createStatement()
            .executeQuery("SELECT *, array(1, NULL), map('k', array(2)), NULL FROM t");
    assertThat(row.next()).isTrue();
    for (int i = 0; i < values.length; i++) {
      assertThat(row.getObject(i + 1)).isEqualTo(values[i]);
    }
    assertThat((Object[]) row.getArray(11).getArray()).containsExactly(1, null);
    assertThat(row.getString(12)).isEqualTo("{\"k\":[2]}");
    assertThat(row.getObject(13)).isNull();
  }

  @Test
  void transactionsHold() throws SQLException {
    execute(connection, "CREATE TABLE t USING parquet AS SELECT 1 AS i");
    Connection manual = DriverManager.getConnection(server.avaticaUrl(serialization));
    manual.setAutoCommit(false);
    execute(manual, "UPDATE t SET i = i + 1");
    assertThat(query(connection, "SELECT * FROM t")).containsExactly("1");
    manual.commit();
    execute(manual, "UPDATE t SET i = i + 10");
    execute(connection, "UPDATE t SET i = i + 100");
    for (int sent = 0; sent < 2; sent++) {
      assertThatThrownBy(manual::commit).hasMessageContaining("CONCURRENT_CHANGE");
    }
    execute(manual, "DELETE FROM t");
    assertThatThrownBy(manual::close).hasMessageContaining("(25000)");
    assertThat(query(connection, "SELECT * FROM t")).containsExactly("102");
  }

  @Test
  void parametersOfEscapesCountAsTheyAreWritten() throws SQLException {
    PreparedStatement select = connection.prepareStatement("SELECT {fn insert('abcdef', ?, ?, ?)}");
    select.setInt(1, 2);
    select.setInt(2, 3);
    select.setString(3, "XY");
    assertThat(rows(select.executeQuery())).containsExactly("aXYef");
  }

  @Test
  void noFetchSizeLosesRows() throws SQLException {
    PreparedStatement select =
        connection.prepareStatement(
            "SELECT id, repeat('x', 1000) FROM range(1234) WHERE id >= ? ORDER BY id");
    select.setInt(1, 0);
    for (int fetchSize : new int[] {0, 7, 5000}) {
      select.setFetchSize(fetchSize);
      assertThat(rows(select.executeQuery(), "id"))
          .isEqualTo(IntStream.range(0, 1234).mapToObj(String::valueOf).toList());
    }
  }

  @Test
  void errorsKeepTheirStateAndHaveNoStackTrace() {
    SQLException error =
        assertRefused(
            Condition.TABLE_OR_VIEW_NOT_FOUND, () -> query(connection, "SELECT * FROM absent"));
    assertThat(((AvaticaSqlException) error).getStackTraces())
        .singleElement()
        .asString()
        .hasLineCount(1);
  }

  @Test
  void metadataAndUseSurviveOtherPropertyChanges() throws SQLException {
    execute(
        connection,
        "CREATE DATABASE d",
        "USE d",
        "CREATE TABLE t (i INT COMMENT 'note') USING parquet");
    connection.setAutoCommit(false);
    assertThat(query(connection, "SELECT current_database()")).containsExactly("d");
    connection.commit();
    connection.rollback();
    assertThat(
            rows(
                connection.getMetaData().getColumns(null, "d", "t", null),
                "COLUMN_NAME",
                "TYPE_NAME",
                "REMARKS"))
        .containsExactly("i|INT|note");
    assertThat(rows(connection.getMetaData().getTypeInfo(), "TYPE_NAME")).contains("STRING");
    assertThat(connection.getMetaData().getStringFunctions()).contains("UPPER");
  }

  @Test
  void writeThatIsSentAgainRunsOnceAndOneThatIsRepeatedRunsTwice() throws Exception {
    execute(connection, "CREATE TABLE t (i INT) USING parquet");
    try (LossyProxy proxy = new LossyProxy(server.port());
        Connection lossy =
            DriverManager.getConnection(
                server
                    .avaticaUrl(serialization)
                    .replace(":" + server.port(), ":" + proxy.port()))) {
      Statement statement = lossy.createStatement();
      statement.executeUpdate("INSERT INTO t VALUES (1)");
      statement.executeUpdate("INSERT INTO t VALUES (1)");
      proxy.loseNextReply();
      assertThat(statement.executeUpdate("INSERT INTO t VALUES (2)")).isOne();
      PreparedStatement prepared = lossy.prepareStatement("INSERT INTO t VALUES (?)");
      prepared.setInt(1, 3);
      proxy.replaceNextReply();
      assertThat(prepared.executeUpdate()).isOne();
      assertThat(prepared.executeUpdate()).isOne();
      statement.addBatch("INSERT INTO t VALUES (4)");
      statement.addBatch("DROP TABLE absent");
      proxy.loseNextReply();
      assertThatThrownBy(statement::executeBatch).hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
    }
    assertThat(query(connection, "SELECT i FROM t ORDER BY i"))
        .containsExactly("1", "1", "2", "3", "3", "4");
  }

  @Test
  void writeThatAClientWithoutCookiesSendsAgainIsRefused() throws Exception {
    execute(connection, "CREATE TABLE t (i INT) USING parquet");
    Http.post(server.port(), "", "{'request':'openConnection','connectionId':'c'}");
    Http.post(server.port(), "", "{'request':'createStatement','connectionId':'c'}");
    String insert =
        "{'request':'prepareAndExecute','connectionId':'c','statementId':1,'sql':'INSERT INTO t"
            + " VALUES (1)'}";
    assertThat(Http.post(server.port(), "", insert)).startsWith("HTTP/1.1 200");
    assertThat(Http.post(server.port(), "", insert)).contains("was not run again");
    assertThat(query(connection, "SELECT i FROM t")).containsExactly("1");
  }
}
