package dev.tarn.storage;

import static dev.tarn.testing.Queries.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.api.Condition;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Folders whose rows a log decides are never read or changed as plain files. */
class TableLogsTest {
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
  @CsvSource({
    "_delta_log/00000000000000000000.json, Delta",
    "metadata/v1.metadata.json, Iceberg",
    ".hoodie/hoodie.properties, Hudi"
  })
  void aLogThatAppearsLaterStopsEveryReadAndWrite(String log, String kind) throws Exception {
    sandbox.write("lake/p=1/a.csv", "a");
    sandbox.execute(
        "CREATE TABLE parts USING csv LOCATION '~/lake'",
        "CREATE TABLE one (v STRING) USING csv LOCATION '~/lake/p=1'",
        "CREATE TABLE hive (v STRING) PARTITIONED BY (p INT) STORED AS TEXTFILE");
    sandbox.write("lake/" + log, "{}");
    List<String> before = sandbox.state();
    for (String sql :
        List.of(
            "SELECT * FROM parts",
            "SELECT * FROM one",
            "SELECT * FROM csv.`~/lake`",
            "SELECT * FROM csv.`~/lake/*`",
            "SELECT * FROM csv.`~/lake/p=1/*.csv`",
            "CREATE TABLE t USING csv LOCATION '~/lake'",
            "CREATE EXTERNAL TABLE t (v STRING) LOCATION '~/lake'",
            "INSERT INTO parts VALUES ('x', 2)",
            "INSERT OVERWRITE one VALUES ('x')",
            "INSERT OVERWRITE DIRECTORY '~/lake' USING csv SELECT 1",
            "CREATE TABLE t USING csv LOCATION '~/lake/new' AS SELECT 1 AS i",
            "ALTER TABLE hive SET LOCATION '~/lake'",
            "ALTER TABLE hive ADD PARTITION (p = 1) LOCATION '~/lake/p=1'",
            "LOAD DATA INPATH '~/lake/p=1/a.csv' INTO TABLE hive PARTITION (p = 1)",
            "MSCK REPAIR TABLE parts")) {
      assertThatThrownBy(() -> sandbox.execute(sql))
          .as(sql)
          .hasMessageStartingWith("[NOT_SUPPORTED]")
          .hasMessageContaining(kind);
    }
    assertThat(sandbox.state()).isEqualTo(before);
    assertThat(sandbox.query("SELECT * FROM csv.`~/lake/p=1/a.csv`")).containsExactly("a");
    sandbox.execute("DROP TABLE parts");
  }

  @Test
  void aFolderAboveALogIsNotEmptied() throws Exception {
    Path log = sandbox.write("lakes/one/_delta_log/0.json", "{}");
    assertRefused(
        Condition.NOT_SUPPORTED,
        () -> sandbox.execute("INSERT OVERWRITE DIRECTORY '~/lakes' USING csv SELECT 1"));
    assertThat(log).exists();
  }

  @Test
  void anyoneMayHaveATableCalledMetadata() throws SQLException {
    sandbox.execute(
        "CREATE TABLE metadata USING json AS SELECT 1 AS i",
        "CREATE TABLE t USING csv AS SELECT 2 AS i");
    assertThat(sandbox.query("SELECT * FROM metadata, t")).containsExactly("1|2");
  }

  @Test
  void aStreamsOutputHasOnlyItsCommittedFiles() throws Exception {
    for (String name : List.of("a", "b", "c", "uncommitted")) {
      sandbox.write("sink/p=1/" + name + ".csv", name);
    }
    sandbox.write("sink/_spark_metadata/8", batch("uncommitted"));
    sandbox.write("sink/_spark_metadata/9.compact", batch("a", "b"));
    sandbox.write("sink/_spark_metadata/10", batch("c"));
    sandbox.execute("CREATE TABLE t USING csv LOCATION '~/sink'");
    assertThat(sandbox.query("SELECT _c0 FROM t")).containsExactlyInAnyOrder("a", "b", "c");
    assertThat(sandbox.query("SELECT _c0 FROM csv.`~/sink`"))
        .containsExactlyInAnyOrder("a", "b", "c");
    assertRefused(Condition.NOT_SUPPORTED, () -> sandbox.execute("INSERT INTO t VALUES ('x', 1)"));
  }

  private static String batch(String... files) {
    return Stream.of(files)
        .map("\n{\"path\":\"s3a://first/home/p=1/%s.csv\",\"action\":\"add\"}"::formatted)
        .collect(Collectors.joining("", "v1", ""));
  }
}
