package dev.tarn.cli;

import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code tarn import}, from a second warehouse. The module spark-interop imports from Spark. */
class ImportTest {
  @TempDir Path folder;

  @BeforeEach
  void createSource() throws SQLException {
    try (Connection source = connect("source")) {
      execute(
          source,
          "CREATE DATABASE shop",
          "CREATE TABLE shop.t (n INT, p STRING) USING orc PARTITIONED BY (p)",
          "INSERT INTO shop.t VALUES (1, 'it''s a/b+c'), (2, NULL)",
          "USE shop",
          "CREATE VIEW z AS SELECT * FROM t",
          "CREATE VIEW default.a AS SELECT * FROM z");
    }
  }

  @Test
  void tablesBecomeExternalAndASecondRunAddsWhatIsNew() throws SQLException {
    assertThat(run(0).lines())
        .containsExactly(
            "`shop`.`t`: table imported, 2 partition(s) added",
            "`shop`.`z`: view imported",
            "`default`.`a`: view imported");
    try (Connection source = connect("source");
        Connection target = connect("target")) {
      execute(source, "INSERT INTO shop.t VALUES (3, 'new')");
      assertThat(run(0)).contains("`shop`.`t`: already here, 1 partition(s) added");
      assertThat(query(target, "SELECT * FROM a ORDER BY n"))
          .containsExactly("1|it's a/b+c", "2|null", "3|new");
      execute(target, "DROP DATABASE shop CASCADE");
      assertThat(query(source, "SELECT count(*) FROM a")).containsExactly("3");
    }
  }

  @Test
  void aDryRunNamesWhatWouldBeSkippedAndChangesNothing() throws SQLException {
    assertThat(run(1, "--dry-run", "--database", "default"))
        .contains("Skipped `default`.`a`: [TABLE_OR_VIEW_NOT_FOUND]");
    assertThat(folder.resolve("target")).doesNotExist();
    try (Connection target = connect("target")) {
      execute(target, "CREATE TABLE a (i INT)");
      assertThat(run(1, "--dry-run"))
          .contains(
              "Skipped `default`.`a`: Another table or view has that name here.",
              "`shop`.`z`: view imported");
      assertThat(query(target, "SHOW DATABASES")).containsExactly("default");
    }
  }

  private Connection connect(String name) throws SQLException {
    return DriverManager.getConnection("jdbc:tarn:" + folder.resolve(name));
  }

  private String run(int status, String... more) {
    StringWriter output = new StringWriter();
    String[] arguments =
        Stream.concat(
                Stream.of(
                    "import",
                    "-w",
                    folder.resolve("target").toString(),
                    "--from",
                    "jdbc:tarn:" + folder.resolve("source")),
                Stream.of(more))
            .toArray(String[]::new);
    int actual = Main.run(new PrintWriter(output), new PrintWriter(output), arguments);
    assertThat(actual).as(output.toString()).isEqualTo(status);
    return output.toString();
  }
}
