package dev.tarn.command;

import static dev.tarn.testing.Queries.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import dev.tarn.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files a change of rows replaces, and which it refuses to. */
class RewriteTest extends WarehouseFixture {
  @Test
  void onlyFilesWithAnAffectedRowAreReplaced() throws Exception {
    execute("CREATE TABLE t (id BIGINT) USING parquet", "INSERT INTO t SELECT * FROM range(10)");
    List<Path> first = files(warehouse.resolve("t"));
    execute("INSERT INTO t SELECT * FROM range(10, 20)");
    List<Path> both = files(warehouse.resolve("t"));
    execute("UPDATE t SET id = -1 WHERE id = 99");
    assertThat(files(warehouse.resolve("t"))).isEqualTo(both);
    execute("UPDATE t SET id = -1 WHERE id = 15");
    assertThat(files(warehouse.resolve("t"))).hasSize(2).containsAll(first).isNotEqualTo(both);
  }

  @Test
  void largeFilesAreReplacedOneForOne() throws Exception {
    execute(
        "CREATE TABLE t USING parquet OPTIONS (maxRecordsPerFile 40000) AS SELECT id, md5(CAST(id"
            + " AS STRING)) AS s FROM range(160000)",
        "MERGE INTO t USING (SELECT id * 1000 AS id, 'x' AS s FROM range(170)) s ON t.id = s.id"
            + " WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
    assertThat(files(warehouse.resolve("t"))).hasSize(5);
    assertThat(query("SELECT count(*), count(DISTINCT id), count_if(s = 'x') FROM t"))
        .containsExactly("160010|160010|170");
  }

  @Test
  void wholePartitionsGoUnreadWithTheirFolders() throws Exception {
    execute(
        "CREATE TABLE t USING parquet PARTITIONED BY (p) LOCATION '"
            + outside
            + "' AS SELECT id, id % 2 AS p FROM range(4)");
    Files.writeString(outside.resolve("p=1/damaged.parquet"), "not Parquet");
    Files.writeString(outside.resolve("p=1/.damaged.parquet.crc"), "sum");
    execute("DELETE FROM t WHERE p > 0");
    assertThat(outside.toFile().list()).containsExactly("p=0");
    assertThat(query("SHOW PARTITIONS t")).containsExactly("p=0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " WHERE id >= 0"})
  void anEmptiedFolderStillTellsItsColumns(String condition) throws Exception {
    execute("CREATE TABLE t USING parquet AS SELECT id FROM range(3)", "DELETE FROM t" + condition);
    assertThat(query("SELECT count(id) FROM parquet.`" + warehouse.resolve("t") + "`"))
        .containsExactly("0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          USING csv                               | 1,1.5\\n2,2.5,extra
          USING csv                               | 1,1.5\\n2,many
          USING csv OPTIONS (mode 'DROPMALFORMED') | 1,1.5\\n2,many
          USING csv                               | 1,1.5\\n2,2.55
          USING csv                               | 1,1.5\\n2
          USING csv OPTIONS (header true)         | n,note,id\\n1.5,x,1
          USING csv OPTIONS (comment '#')         | # why\\n1,1.5
          USING csv OPTIONS (skipLines 1)         | Title\\n1,1.5
          USING json                              | {"id":1,"n":1.5}\\n{"id":2,"note":"x"}
          USING json                              | {"id":1,"n":1.5}\\n{"id":2,"n":2.5,"n":3.5}
          USING json                              | {"id":1,"n":1.5}\\n{"id":2,"n":2.55}
          USING json                              | {"id":1,"n":1.5}\\nnot JSON
          ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' | 1,1.5\\n2,2.5,extra
          ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' | 1,1.5\\n2,many
          ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' TBLPROPERTIES ('skip.footer.line.count' = '1') | 1,1.5\\nTotal
          """)
  void textThatTheTableDoesNotCarryIsNotRewritten(String storage, String content) throws Exception {
    Path file = Files.writeString(outside.resolve("data.txt"), content.replace("\\n", "\n"));
    execute("CREATE TABLE t (id INT, n DECIMAL(3,1)) " + storage + " LOCATION '" + outside + "'");
    assertRefusesToRewrite(file);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro", "json"})
  void anUndeclaredFieldIsNotRewritten(String format) throws Exception {
    execute(
        "INSERT OVERWRITE DIRECTORY '"
            + outside
            + "' USING "
            + format
            + " SELECT 1 AS id, array(named_struct('a', 1, 'b', 2)) AS parts",
        "CREATE TABLE t (id INT, parts ARRAY<STRUCT<a:INT>>) USING "
            + format
            + " LOCATION '"
            + outside
            + "'");
    assertRefusesToRewrite(files(outside).get(0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fine_int64", "fine_int96"})
  void nanosecondsAreNotRewritten(String fixture) throws Exception {
    Path file =
        Files.copy(
            Repository.FIXTURES.resolve("other_writers/" + fixture + "/a.parquet"),
            outside.resolve("a.parquet"));
    execute("CREATE TABLE t USING parquet LOCATION '" + outside + "'");
    assertRefusesToRewrite(file);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"USING parquet", "USING orc", "USING json", "USING csv", "STORED AS TEXTFILE"})
  void columnsThatWereDroppedOrAddedAreNoObstacle(String storage) throws Exception {
    execute(
        "CREATE TABLE t (id INT, old STRING, n INT, last INT) " + storage,
        "INSERT INTO t VALUES (1, 'a', 1, 1), (2, 'b', 2, 2)",
        "ALTER TABLE t DROP COLUMNS (old, last)",
        "ALTER TABLE t RENAME COLUMN n TO m",
        "UPDATE t SET m = 5 WHERE id = 1",
        "ALTER TABLE t ADD COLUMN state STRING DEFAULT 'old'",
        "UPDATE t SET state = NULL WHERE id = 1");
    assertThat(query("SELECT * FROM t")).containsExactly("1|5|null", "2|2|old");
  }

  @Test
  void generatedAndIdentityColumnsKeepTheirRules() throws Exception {
    execute(
        "CREATE TABLE t (id BIGINT GENERATED ALWAYS AS IDENTITY, n INT NOT NULL, twice INT"
            + " GENERATED ALWAYS AS (n * 2)) USING parquet PARTITIONED BY (twice)",
        "INSERT INTO t (n) VALUES (1), (2)",
        "UPDATE t SET n = 5 WHERE n = 1",
        "MERGE INTO t USING (SELECT explode(array(2, 3)) AS n) s ON t.n = s.n WHEN MATCHED THEN"
            + " DELETE WHEN NOT MATCHED THEN INSERT *");
    assertRefused(Condition.INVALID_OPERATION, () -> execute("UPDATE t SET id = 9"));
    assertRefused(Condition.CHECK_CONSTRAINT_VIOLATION, () -> execute("UPDATE t SET twice = 0"));
    assertRefused(Condition.NOT_NULL_ASSERT_VIOLATION, () -> execute("UPDATE t SET n = DEFAULT"));
    assertThat(query("SELECT * FROM t ORDER BY id")).containsExactly("1|5|10", "3|3|6");
  }

  @Test
  void optimizeMergesTheFilesOfTheChosenPartitions() throws Exception {
    execute("CREATE TABLE t (id INT, p INT) USING orc PARTITIONED BY (p)");
    for (int i = 0; i < 3; i++) {
      execute("INSERT INTO t VALUES (" + i + ", 1), (" + i + ", 2)");
    }
    assertRefused(Condition.INVALID_OPERATION, () -> execute("OPTIMIZE t WHERE id = 1"));
    assertRefused(Condition.NOT_SUPPORTED, () -> execute("OPTIMIZE t ZORDER BY (id)"));
    execute("/* nightly */ optimize t WHERE p = 1");
    List<Path> merged = files(warehouse.resolve("t/p=1"));
    assertThat(merged).hasSize(1);
    assertThat(files(warehouse.resolve("t/p=2"))).hasSize(3);
    execute("OPTIMIZE t");
    assertThat(files(warehouse.resolve("t"))).hasSize(2).containsAll(merged);
    assertThat(query("SELECT count(*), sum(id) FROM t")).containsExactly("6|6");
  }

  private void assertRefusesToRewrite(Path file) throws IOException {
    byte[] before = Files.readAllBytes(file);
    for (String sql : List.of("DELETE FROM t WHERE id = 1", "UPDATE t SET id = 3 WHERE id = 1")) {
      assertThat(assertRefused(Condition.CANNOT_REWRITE_FILE, () -> execute(sql)).getMessage())
          .contains(file.getFileName().toString());
    }
    assertThat(files(outside)).containsExactly(file);
    assertThat(file).hasBinaryContent(before);
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
