package dev.tarn.storage;

import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.testing.Repository;
import dev.tarn.testing.s3.FaultyProxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every release opens a warehouse of stored format 2. The fixture must never be made again. */
class FormatTwoTest {
  private Path root;
  private FaultyProxy bucket;
  private Connection connection;

  @BeforeEach
  void open(@TempDir Path folder) throws Exception {
    root =
        Sandbox.copyTree(
            Repository.TEST_RESOURCES.resolve("stored-format-2/warehouse"),
            folder.resolve("warehouse"));
    bucket = new FaultyProxy();
    bucket.decide(request -> FaultyProxy.Fate.DENIED);
    connection =
        DriverManager.getConnection(
            "jdbc:tarn:"
                + root
                + "?fs.s3a.access.key=a&fs.s3a.secret.key=b&fs.s3a.endpoint="
                + bucket.endpoint());
    execute(connection, "USE lake");
  }

  @AfterEach
  void close() throws Exception {
    connection.close();
    bucket.close();
  }

  @Test
  void lakeTablesKeepTheirRowsAndHistory() throws SQLException {
    execute(connection, "INSERT INTO d VALUES (3, 'd', 1)", "INSERT INTO i VALUES (2, 'b')");
    assertThat(query(connection, "TABLE d ORDER BY k")).containsExactly("1|a|1", "2|c|2", "3|d|1");
    assertThat(query(connection, "SELECT v FROM d VERSION AS OF 1 WHERE k = 2"))
        .containsExactly("b");
    assertThat(query(connection, "SELECT w FROM i ORDER BY k")).containsExactly("a", "b");
    assertThat(query(connection, "TABLE plain")).containsExactly("a");
  }

  @Test
  void aWriteThatNeverReachedItsLogIsTakenBack() throws SQLException {
    assertThat(query(connection, "TABLE outside")).containsExactly("old");
    assertThat(root.resolve("external").toFile().list()).hasSize(2);
  }

  @Test
  void onlyOwnedFoldersAreRemoved() throws SQLException {
    execute(connection, "DROP DATABASE lake CASCADE");
    assertThat(root.resolve("lake.db")).doesNotExist();
    assertThat(root.resolve("external")).isNotEmptyDirectory();
  }

  @Test
  void locationsInABucketKeepTheirScheme() throws SQLException {
    assertThat(query(connection, "DESCRIBE EXTENDED far.t PARTITION (p = 1)"))
        .contains(
            "Location|s3a://tarn-test/format-2/t/p=1|", "Location|s3a://tarn-test/format-2/t|");
  }

  @Test
  void aReplacedObjectStaysMarkedUntilItHasBeenDeleted() throws SQLException {
    assertThat(bucket.requests()).anyMatch(request -> request.is("POST", "/tarn-test?delete"));
    assertThat(Sandbox.onMetastore(root, "SELECT definition FROM operations"))
        .singleElement()
        .asString()
        .contains("s3://tarn-test/format-2/t/p=1/part-00000-");
  }
}
