package dev.tarn.cli;

import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code tarn dump} and {@code tarn check}. */
class DumpAndCheckTest {
  @TempDir Path folder;
  private Path original;

  @BeforeEach
  void createWarehouse() throws SQLException {
    original = folder.resolve("original");
    try (Connection connection = connect(original)) {
      execute(
          connection,
          "SET spark.sql.variable.substitute=false",
          "CREATE DATABASE shop COMMENT 'it''s; ${mine}' WITH DBPROPERTIES ('tier' = 'gold')",
          "CREATE TABLE shop.sales (id BIGINT GENERATED ALWAYS AS IDENTITY, old INT, price INT, day STRING) USING csv PARTITIONED BY (day)",
          "INSERT INTO shop.sales (old, price, day) VALUES (0, 5, 'a/b'), (0, 7, NULL)",
          "ALTER TABLE shop.sales DROP COLUMN old",
          "ALTER TABLE shop.sales RENAME COLUMN price TO amount",
          "ALTER TABLE shop.sales ADD COLUMNS (note STRING DEFAULT 'before')",
          "ALTER TABLE shop.sales ALTER COLUMN note SET DEFAULT 'after'",
          "CREATE TABLE lines STORED AS TEXTFILE AS SELECT array(1, 2) AS items",
          "USE shop",
          "SET spark.sql.ansi.enabled=false",
          "CREATE VIEW z_lenient AS SELECT amount, amount / 0 AS nothing FROM sales",
          "RESET spark.sql.ansi.enabled",
          "CREATE VIEW default.a_total AS SELECT sum(amount) AS total, max(nothing) AS nothing FROM z_lenient");
    }
  }

  @Test
  void aDumpRecreatesTheCatalogOverTheSameFiles() throws Exception {
    try (Connection connection = connect(original)) {
      execute(
          connection,
          "CREATE TABLE gone (i INT)",
          "CREATE VIEW orphan AS SELECT i\nFROM gone",
          "DROP TABLE gone");
    }
    Path script =
        Files.writeString(folder.resolve("dump.sql"), run(0, "dump", "-w", original.toString()));
    assertThat(script).content().contains("-- This view cannot be created now");
    run(0, "sql", "-w", folder.resolve("new").toString(), "-f", script.toString());
    try (Connection copy = connect(folder.resolve("new"))) {
      assertThat(query(copy, "SELECT amount, note, day FROM shop.sales ORDER BY 1"))
          .containsExactly("5|before|a/b", "7|before|null");
      assertThat(query(copy, "SELECT * FROM a_total, lines")).containsExactly("12|null|[1,2]");
      assertThat(query(copy, "DESCRIBE DATABASE EXTENDED shop"))
          .contains("Comment|it's; ${mine}", "Properties|((tier,gold))");
      execute(copy, "INSERT INTO shop.sales (amount, day) VALUES (1, 'a/b')");
      assertThat(query(copy, "SELECT count(DISTINCT id), min(note) FROM shop.sales"))
          .containsExactly("3|after");
      execute(copy, "DROP DATABASE shop CASCADE");
    }
    try (Connection connection = connect(original)) {
      assertThat(query(connection, "SELECT count(*) FROM shop.sales")).containsExactly("3");
    }
  }

  @Test
  void aSoundWarehouseHasNoProblems() {
    assertThat(run(0, "check", "-w", original.toString())).isEqualTo("No problems found.\n");
  }

  @Test
  void checkNamesEachProblemAndChangesNothing() throws IOException {
    Path sales = original.resolve("shop.db/sales");
    Files.move(sales.resolve("day=a%2Fb"), sales.resolve("day=c"));
    Files.move(original.resolve("lines"), original.resolve("moved"));
    Path staging = Files.createDirectory(sales.resolve(".tarn-staging-stray"));
    assertThat(run(1, "check", "-w", original.toString()).lines())
        .satisfiesExactlyInAnyOrder(
            line -> assertThat(line).startsWith("Missing location").contains("`lines`"),
            line -> assertThat(line).startsWith("Missing location").contains("day=a"),
            line -> assertThat(line).startsWith("Unregistered partition").contains("day=c"),
            line -> assertThat(line).startsWith("Leftover").contains("moved"),
            line -> assertThat(line).startsWith("Leftover").contains(".tarn-staging-stray"),
            line -> assertThat(line).isEqualTo("5 problem(s) found."));
    assertThat(staging).exists();
  }

  @Test
  void aFolderThatIsNoWarehouseDoesNotBecomeOne() {
    assertThat(run(1, "dump", "-w", folder.resolve("typo").toString()))
        .startsWith("[PATH_NOT_FOUND]");
    assertThat(folder.resolve("typo")).doesNotExist();
  }

  private static Connection connect(Path warehouse) throws SQLException {
    return DriverManager.getConnection("jdbc:tarn:" + warehouse);
  }

  private static String run(int status, String... arguments) {
    StringWriter output = new StringWriter();
    int actual = Main.run(new PrintWriter(output), new PrintWriter(output), arguments);
    assertThat(actual).as(output.toString()).isEqualTo(status);
    return output.toString();
  }
}
