package dev.tarn.storage;

import static dev.tarn.testing.Queries.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An overwrite removes the rows that it replaces, and nothing else. */
class OverwriteTest {
  private Sandbox sandbox;

  @BeforeEach
  void open(@TempDir Path folder) throws Exception {
    sandbox = new Sandbox(folder);
  }

  @AfterEach
  void close() throws Exception {
    sandbox.assertNothingLeftOver();
    sandbox.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "p=1/"})
  void onlyDataFilesAndSparksSideFilesGo(String partition) throws Exception {
    List<Path> kept = new ArrayList<>();
    for (String name : List.of(".git/HEAD", ".env", "_notes.txt", "archive/2020.csv")) {
      kept.add(sandbox.write("t/" + partition + name, "kept"));
    }
    List<Path> removed = new ArrayList<>();
    for (String name : List.of("a.csv", ".a.csv.crc", "_SUCCESS", "HIVE_UNION_SUBDIR_1/b.csv")) {
      removed.add(sandbox.write("t/" + partition + name, "old"));
    }
    if (partition.isEmpty()) {
      sandbox.execute(
          "CREATE TABLE t (v STRING) USING csv LOCATION '~/t'",
          "INSERT OVERWRITE t VALUES ('new')");
    } else {
      sandbox.execute(
          "CREATE TABLE t (v STRING, p INT) USING csv PARTITIONED BY (p) LOCATION '~/t'",
          "MSCK REPAIR TABLE t",
          "INSERT OVERWRITE t VALUES ('new', 2)");
    }
    assertThat(sandbox.query("SELECT v FROM t")).containsExactly("new");
    assertThat(kept).allMatch(Files::exists);
    assertThat(removed).noneMatch(Files::exists);
  }

  /** The folders are the test's own, so that a broken guard harms nothing. */
  @Test
  void aPersonsFoldersAreNotEmptied() throws Exception {
    Path letter = sandbox.write("users/home/letter.txt", "kept");
    Path draft = sandbox.write("projects/work/draft.txt", "kept");
    Files.createSymbolicLink(sandbox.folder.resolve("link"), letter.getParent());
    Process child =
        ChildProcess.builder(
                Script.class, List.of("-Duser.home=" + letter.getParent()), sandbox.root.toString())
            .directory(draft.getParent().toFile())
            .start();
    try (Writer input = child.outputWriter(UTF_8)) {
      for (String folder :
          List.of(".", "..", "out/..", "../../users", "../../users/home", "../../link")) {
        input.write("INSERT OVERWRITE DIRECTORY '" + folder + "' USING csv SELECT 1\n");
      }
      input.write(
          "CREATE TABLE h (v STRING) STORED AS TEXTFILE\nLOAD DATA INPATH '.' INTO TABLE h\n");
    }
    assertThat(child.inputReader(UTF_8).lines().filter(line -> !line.isEmpty()))
        .hasSize(7)
        .allMatch(line -> line.contains("directory, so it cannot be emptied"));
    assertThat(List.of(letter, draft)).allMatch(Files::exists);
  }

  @Test
  void anotherTablesFilesAreNotTaken() throws Exception {
    sandbox.write("data/inner/a.csv", "linked");
    Files.createSymbolicLink(sandbox.folder.resolve("link"), sandbox.folder.resolve("data/inner"));
    sandbox.execute(
        "CREATE TABLE managed USING csv PARTITIONED BY (p) AS SELECT 'managed' AS v, 1 AS p",
        "CREATE TABLE linked (v STRING) USING csv LOCATION '~/link'",
        "CREATE TABLE hive (v STRING) STORED AS TEXTFILE");
    Files.createSymbolicLink(sandbox.folder.resolve("alias"), sandbox.root.resolve("managed"));
    for (String folder : List.of("warehouse/managed", "warehouse/managed/p=1", "alias", "data")) {
      assertRefused(
          Condition.INVALID_OPERATION,
          () ->
              sandbox.execute("INSERT OVERWRITE DIRECTORY '~/" + folder + "' USING csv SELECT 1"));
    }
    assertRefused(
        Condition.INVALID_OPERATION,
        () -> sandbox.execute("LOAD DATA INPATH '~/alias/p=1' INTO TABLE hive"));
    assertThat(sandbox.query("SELECT m.v, l.v FROM managed m, linked l"))
        .containsExactly("managed|linked");
  }

  @Test
  void aJobCanReplaceItsTableAtTheSameLocation() throws Exception {
    for (int run = 1; run <= 2; run++) {
      sandbox.execute(
          "CREATE OR REPLACE TABLE t USING parquet PARTITIONED BY (p) LOCATION '~/out' AS SELECT"
              + " 'x' AS v, "
              + run
              + " AS p");
      sandbox.write("out/.gitkeep", "");
    }
    assertThat(sandbox.query("SELECT * FROM parquet.`~/out`")).containsExactly("x|2");
    assertRefused(
        Condition.INVALID_OPERATION,
        () ->
            sandbox.execute(
                "CREATE OR REPLACE TABLE other USING parquet LOCATION '~/out' AS SELECT 1 AS i"));
  }

  @Test
  void aDropThatCouldNotRemoveAPartitionIsRefused() throws Exception {
    sandbox.execute("CREATE TABLE t USING csv PARTITIONED BY (p) AS SELECT 'x' AS v, 1 AS p");
    sandbox.disk.makeReadOnly(folder -> folder.name().equals("p=1"));
    for (String sql : List.of("DROP TABLE t", "ALTER TABLE t DROP PARTITION (p = 1)")) {
      assertThat(assertRefused(Condition.STORAGE_FAILURE, () -> sandbox.execute(sql)).getMessage())
          .contains("p=1");
    }
    assertThat(sandbox.query("SELECT * FROM t")).containsExactly("x|1");
  }
}
