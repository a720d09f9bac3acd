package dev.tarn.storage;

import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import dev.tarn.testing.Queries;
import dev.tarn.testing.Repository;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every release opens a warehouse of stored format 1. The fixture must never be made again. */
class FormatOneTest {
  private Path root;
  private Connection connection;

  @BeforeEach
  void open(@TempDir Path folder) throws Exception {
    root =
        Sandbox.copyTree(
            Repository.TEST_RESOURCES.resolve("stored-format-1/warehouse"),
            folder.resolve("warehouse"));
    connection = Sandbox.connect(root);
    execute(connection, "USE shop", "SET TIME ZONE 'UTC'");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void oldRowsHaveTheirDefaultsInEveryType() throws SQLException {
    assertThat(query(connection, "SELECT CAST(struct(*) AS STRING) FROM types"))
        .containsExactly(
            "{1, true, -1, 2, 5000000000, 1.5, NaN, 1.25, ab, é, A, 2020-01-02, 2020-01-02 03:04:05, 2020-01-02 03:04:05,"
                + " INTERVAL '1-2' YEAR TO MONTH, INTERVAL '3' DAY, [1, null], {a -> 1}, {1}}");
    execute(connection, "INSERT INTO types (k) VALUES (2)");
    assertThat(query(connection, "SELECT ti FROM types ORDER BY k")).containsExactly("-1", "9");
  }

  @Test
  void droppedColumnsStayDropped() throws SQLException {
    execute(
        connection,
        "ALTER TABLE evolved ADD COLUMNS (a INT, s.element.y INT)",
        "ALTER TABLE positional ADD COLUMNS (b INT)");
    assertThat(query(connection, "TABLE evolved")).containsExactly("1|[{\"z\":3,\"y\":null}]|null");
    assertThat(query(connection, "TABLE positional")).containsExactly("1|3|null");
    Queries.assertRefused(
        Condition.NOT_NULL_ASSERT_VIOLATION,
        () -> execute(connection, "INSERT INTO evolved (b) VALUES (NULL)"));
  }

  @Test
  void computedColumnsGoOn() throws SQLException {
    execute(connection, "INSERT INTO computed (n) VALUES (2)");
    assertThat(query(connection, "TABLE computed ORDER BY id")).containsExactly("10|1|2", "15|2|4");
  }

  @Test
  void partitionsKeepTheirSpellingAndTheirPlaces() throws SQLException {
    assertThat(query(connection, "TABLE default.hive ORDER BY hour"))
        .containsExactly("found|x|7|a/b", "named|y|8|null");
    assertThat(query(connection, "SELECT v FROM default.hive WHERE hour = 7 AND tag = 'a/b'"))
        .containsExactly("found");
    assertThat(query(connection, "SHOW PARTITIONS default.hive")).contains("hour=07/tag=a%2Fb");
    assertThat(query(connection, "TABLE default.untracked")).containsExactly("a|1");
    Queries.assertRefused(
        Condition.INVALID_OPERATION, () -> query(connection, "SHOW PARTITIONS default.untracked"));
  }

  @Test
  void descriptionsAreKept() throws SQLException {
    assertThat(described("DATABASE EXTENDED shop")).contains("a database", "(tier,gold)");
    assertThat(described("EXTENDED evolved")).contains("the key", "a table", "team=data");
    assertThat(described("EXTENDED bucketed")).contains("Num Buckets|4", "Sort Columns|[`n`]");
    assertThat(described("EXTENDED positional")).contains("6 bytes, 1 rows");
    assertThat(described("EXTENDED positional c")).contains("max|3");
    assertThat(described("EXTENDED default.hive PARTITION (hour = 8, tag = NULL)"))
        .contains("8 bytes, 1 rows");
    assertThat(described("EXTENDED default.lenient")).contains("a column", "BINDING");
  }

  @Test
  void aViewKeepsItsDatabaseAndSettings() throws SQLException {
    execute(connection, "USE default");
    assertThat(query(connection, "SELECT total FROM lenient")).containsExactly("null");
  }

  @Test
  void anInterruptedWriteIsTakenBackAndOwnedFoldersAreRemoved() throws Exception {
    assertThat(query(connection, "TABLE interrupted")).containsExactly("old|1");
    execute(connection, "DROP DATABASE shop CASCADE", "DROP TABLE default.hive");
    assertThat(root.resolve("shop.db")).doesNotExist();
    assertThat(root.resolve("external")).isNotEmptyDirectory();
  }

  private String described(String what) throws SQLException {
    return String.join("\n", query(connection, "DESCRIBE " + what));
  }
}
