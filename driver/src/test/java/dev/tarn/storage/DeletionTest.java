package dev.tarn.storage;

import static dev.tarn.testing.Queries.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Deletes never follow a link, and never leave the folder that a statement may change. */
class DeletionTest {
  private Sandbox sandbox;
  private Path precious;

  @BeforeEach
  void open(@TempDir Path folder) throws Exception {
    sandbox = new Sandbox(folder);
    precious = sandbox.write("precious/b=1/data.csv", "precious\n");
  }

  @AfterEach
  void thePreciousFileIsIntact() throws Exception {
    assertThat(precious).hasContent("precious");
    sandbox.assertNothingLeftOver();
    sandbox.close();
  }

  @Test
  void linksInsideATableAreRemovedAndNotFollowed() throws Exception {
    for (String sql :
        List.of(
            "TRUNCATE TABLE t",
            "INSERT OVERWRITE t VALUES ('x')",
            "DROP TABLE t",
            "REPLACE TABLE t (v STRING) USING csv")) {
      sandbox.execute("CREATE TABLE IF NOT EXISTS t (v STRING) USING csv");
      Path toFolder =
          Files.createSymbolicLink(sandbox.root.resolve("t/folder"), precious.getParent());
      Path toFile = Files.createSymbolicLink(sandbox.root.resolve("t/file.csv"), precious);
      sandbox.execute(sql);
      assertThat(Files.isSymbolicLink(toFile)).isFalse();
      // The table never read the subfolder, so that goes only with the table.
      assertThat(Files.deleteIfExists(toFolder)).isEqualTo(sql.matches("(TRUNCATE|INSERT).*"));
    }
  }

  @Test
  void aTableFolderThatHasBecomeALinkIsNotEmptied() throws Exception {
    for (String sql :
        List.of("TRUNCATE TABLE t", "INSERT OVERWRITE t VALUES ('x')", "DROP TABLE t")) {
      sandbox.execute("CREATE OR REPLACE TABLE t (v STRING) USING csv");
      Files.delete(sandbox.root.resolve("t"));
      Path link = Files.createSymbolicLink(sandbox.root.resolve("t"), precious.getParent());
      assertThat(sandbox.query("SELECT * FROM t")).containsExactly("precious");
      sandbox.execute(sql);
      assertThat(Files.isSymbolicLink(link)).isFalse();
    }
  }

  @Test
  void partitionsBehindALinkAreRefused() throws Exception {
    sandbox.execute("CREATE TABLE t (v STRING, a INT, b INT) USING csv PARTITIONED BY (a, b)");
    Files.createSymbolicLink(sandbox.root.resolve("t/a=1"), sandbox.folder.resolve("precious"));
    sandbox.execute("MSCK REPAIR TABLE t");
    for (String sql :
        List.of(
            "TRUNCATE TABLE t",
            "ALTER TABLE t DROP PARTITION (a = 1)",
            "INSERT OVERWRITE t PARTITION (a = 1, b = 1) VALUES ('x')",
            "ALTER TABLE t PARTITION (a = 1, b = 1) RENAME TO PARTITION (a = 2, b = 2)")) {
      assertThat(
              assertRefused(Condition.INVALID_OPERATION, () -> sandbox.execute(sql)).getMessage())
          .contains("link");
    }
    sandbox.execute("INSERT OVERWRITE t VALUES ('x', 1, 1)");
    assertThat(sandbox.query("SELECT * FROM t")).containsExactly("x|1|1");
  }

  @Test
  void noPartitionValueLeadsOutOfTheTable() throws SQLException {
    sandbox.execute("CREATE TABLE t (v STRING, p STRING) USING csv PARTITIONED BY (p)");
    for (String value : List.of("..", "/../../../precious", "~/precious", "*", ".")) {
      sandbox.execute("INSERT OVERWRITE t PARTITION (p = '" + value + "') VALUES ('x')");
      assertThat(sandbox.query("SELECT v FROM t WHERE p = '" + value + "'")).containsExactly("x");
      sandbox.execute("ALTER TABLE t DROP PARTITION (p = '" + value + "')");
      assertThat(sandbox.root.resolve("t")).isEmptyDirectory();
    }
  }

  @Test
  void valuesThatTheFileSystemCannotTellApartAreRefused() throws SQLException {
    sandbox.disk.ignoreCase();
    sandbox.execute("CREATE TABLE t USING csv PARTITIONED BY (p) AS SELECT 'kept' AS v, 'a' AS p");
    for (String sql :
        List.of(
            "INSERT OVERWRITE t PARTITION (p = 'A') VALUES ('x')",
            "INSERT INTO t VALUES ('x', 'b'), ('y', 'B')",
            "ALTER TABLE t ADD PARTITION (p = 'A')",
            "ALTER TABLE t PARTITION (p = 'a') RENAME TO PARTITION (p = 'A')")) {
      assertRefused(Condition.LOCATION_ALREADY_EXISTS, () -> sandbox.execute(sql));
    }
    assertThat(sandbox.query("SELECT * FROM csv.`~/warehouse/t`")).containsExactly("kept|a");
  }

  @Test
  void theCatalogCannotBeNamedOrOverwritten() throws Exception {
    Files.createSymbolicLink(sandbox.folder.resolve("alias"), sandbox.root);
    assertRefused(
        Condition.LOCATION_ALREADY_EXISTS,
        () -> sandbox.execute("CREATE TABLE _tarn (v STRING) USING csv"));
    sandbox.execute("CREATE TABLE around (v STRING) USING csv LOCATION '~/alias'");
    for (String sql :
        List.of(
            "INSERT OVERWRITE around VALUES ('x')",
            "INSERT OVERWRITE DIRECTORY '~' USING csv SELECT 1",
            "INSERT OVERWRITE DIRECTORY '~/alias/_tarn' USING csv SELECT 1",
            "SELECT * FROM text.`~/warehouse/x/../_tarn/format`")) {
      assertRefused(Condition.INVALID_OPERATION, () -> sandbox.execute(sql));
    }
  }

  @Test
  void aTableReachedThroughALinkStillProtectsItsFiles() throws Exception {
    sandbox.execute("CREATE TABLE t USING csv AS SELECT 'x' AS v");
    Files.createSymbolicLink(sandbox.folder.resolve("alias"), sandbox.root.resolve("t"));
    assertRefused(
        Condition.UNSUPPORTED_OVERWRITE,
        () -> sandbox.execute("INSERT OVERWRITE DIRECTORY '~/alias' USING csv SELECT * FROM t"));
    sandbox.execute("CREATE TABLE other (v STRING) USING csv LOCATION '~/alias'");
    assertThat(
            assertRefused(Condition.INVALID_OPERATION, () -> sandbox.execute("DROP TABLE t"))
                .getMessage())
        .contains("`other`");
  }
}
