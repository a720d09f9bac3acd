package dev.tarn.storage;

import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.testing.Repository;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every release opens a warehouse of stored format 2. The fixture must never be made again. */
class FormatTwoTest {
  private Path root;
  private Connection connection;

  @BeforeEach
  void open(@TempDir Path folder) throws Exception {
    root =
        Sandbox.copyTree(
            Repository.TEST_RESOURCES.resolve("stored-format-2/warehouse"),
            folder.resolve("warehouse"));
    connection = Sandbox.connect(root);
    execute(connection, "USE lake");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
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
}
