package dev.tarn.storage;

import static dev.tarn.testing.Queries.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import dev.tarn.testing.Queries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs that are damaged, foreign, or beyond what Tarn implements. */
class LakeLogTest {
  private Sandbox sandbox;

  @BeforeEach
  void open(@TempDir Path folder) throws Exception {
    sandbox = new Sandbox(folder);
  }

  @AfterEach
  void close() throws SQLException {
    sandbox.close();
  }

  @Test
  void aFeatureIsRefusedByNameBeforeAnyFileIsWritten() throws Exception {
    create("delta");
    commit(
        1,
        "{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":7,\"writerFeatures\":[\"futureWriting\"]}}");
    List<String> before = sandbox.state();
    for (String sql :
        List.of(
            "INSERT INTO t VALUES (2)",
            "DELETE FROM t",
            "MERGE INTO t USING t s ON false WHEN NOT MATCHED THEN INSERT *",
            "ALTER TABLE t ADD COLUMNS (b INT)",
            "CREATE OR REPLACE TABLE t (b INT) USING delta")) {
      assertFails(Condition.NOT_SUPPORTED, sql, "futureWriting");
    }
    assertThat(sandbox.state()).isEqualTo(before);
    assertThat(sandbox.query("SELECT * FROM t")).containsExactly("1");
    for (String feature : List.of("futureReading", "catalogManaged")) {
      Files.deleteIfExists(logFile(2));
      commit(
          2,
          "{\"protocol\":{\"minReaderVersion\":3,\"minWriterVersion\":7,\"readerFeatures\":[\"%1$s\"],\"writerFeatures\":[\"%1$s\"]}}"
              .formatted(feature));
      assertFails(Condition.NOT_SUPPORTED, "SELECT * FROM t", feature);
    }
    assertThat(
            Queries.rows(
                sandbox.connection.getMetaData().getTables(null, null, null, null), "TABLE_NAME"))
        .containsExactly("t");
    sandbox.execute("DROP TABLE t");
  }

  @Test
  void aChangeDataFeedTakesOnlyWholeFiles() throws Exception {
    sandbox.execute(
        "CREATE TABLE t USING delta TBLPROPERTIES (delta.enableChangeDataFeed = true) AS SELECT id FROM range(2)",
        "MERGE INTO t USING (SELECT 2 id) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *");
    assertFails(Condition.NOT_SUPPORTED, "DELETE FROM t WHERE id = 1", "changeDataFeed");
    assertFails(
        Condition.NOT_SUPPORTED,
        "MERGE INTO t USING (SELECT 1 id) s ON t.id = s.id WHEN MATCHED THEN DELETE",
        "changeDataFeed");
    assertThat(sandbox.query("SELECT count(*) FROM t")).containsExactly("3");
  }

  @Test
  void nullInsideAColumnIsRefusedWhereTheLogForbidsIt() throws Exception {
    sandbox.execute("CREATE TABLE t (a ARRAY<STRUCT<x: INT NOT NULL>>) USING delta LOCATION '~/t'");
    Files.writeString(
        logFile(0),
        Files.readString(logFile(0)).replace("containsNull\\\":true", "containsNull\\\":false"));
    assertFails(
        Condition.NOT_NULL_ASSERT_VIOLATION,
        "INSERT INTO t VALUES (array(named_struct('x', 1), NULL))",
        "`a`");
    sandbox.execute("INSERT INTO t VALUES (array(named_struct('x', 1))), (NULL)");
  }

  @Test
  void aGapInTheLogIsNamed() throws Exception {
    create("delta");
    sandbox.execute("INSERT INTO t VALUES (2)", "INSERT INTO t VALUES (3)");
    Files.delete(logFile(1));
    assertFails(Condition.INVALID_TABLE_LOG, "SELECT * FROM t", logFile(1).toString());
  }

  @Test
  void aCheckpointStandsForTheCommitsBeforeIt() throws Exception {
    sandbox.execute(
        "CREATE TABLE t (id INT, p STRING) USING delta PARTITIONED BY (p) LOCATION '~/t' TBLPROPERTIES (delta.checkpointInterval = 2)",
        "INSERT INTO t VALUES (1, NULL), (2, 'a')",
        "UPDATE t SET id = 3 WHERE p = 'a'");
    Files.delete(logFile(0));
    Files.delete(logFile(1));
    Sandbox.copyTree(sandbox.folder.resolve("t"), sandbox.folder.resolve("copy"));
    assertThat(sandbox.query("SELECT * FROM delta.`~/copy` ORDER BY id"))
        .containsExactly("1|null", "3|a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void aMissingFileIsNamedUnlessItsStatisticsRuleItOut(String format) throws Exception {
    create(format);
    Path first =
        Sandbox.walk(sandbox.folder).stream()
            .filter(file -> file.toString().endsWith(".parquet"))
            .findFirst()
            .orElseThrow();
    sandbox.execute("INSERT INTO t VALUES (2)");
    Files.delete(first);
    assertThat(sandbox.query("SELECT * FROM t WHERE id > 1")).containsExactly("2");
    assertFails(Condition.FAILED_READ_FILE, "SELECT count(*) FROM t", first.toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void statisticsNeverHideNan(String format) throws Exception {
    sandbox.execute(
        "CREATE TABLE t USING "
            + format
            + " AS SELECT * FROM VALUES (1D, 1F), (double('NaN'), float('NaN')), (2D, 2F) v(d, f)");
    assertThat(sandbox.query("SELECT d FROM t WHERE d > 100 AND f > 100F")).containsExactly("NaN");
  }

  @Test
  void twoNewestMetadataFilesAreNamed() throws Exception {
    create("iceberg");
    Files.copy(
        sandbox.folder.resolve("t/metadata/v1.metadata.json"),
        sandbox.folder.resolve("t/metadata/00001-twin.metadata.json"));
    assertFails(
        Condition.INVALID_TABLE_LOG,
        "SELECT * FROM t",
        "`00001-twin.metadata.json` and `v1.metadata.json`");
  }

  @Test
  void anotherCatalogsTableIsWritableOnlyAsACopy() throws Exception {
    create("iceberg");
    sandbox.execute("INSERT INTO t VALUES (2)", "INSERT INTO t VALUES (4)");
    // So a catalog names its first commit to a table that it has taken over.
    Files.move(
        sandbox.folder.resolve("t/metadata/v3.metadata.json"),
        sandbox.folder.resolve("t/metadata/00000-taken.metadata.json"));
    assertThat(sandbox.query("SELECT sum(id) FROM t")).containsExactly("7");
    assertFails(Condition.NOT_SUPPORTED, "INSERT INTO t VALUES (8)", "belongs to another catalog");
    Sandbox.copyTree(sandbox.folder.resolve("t"), sandbox.folder.resolve("copy"));
    sandbox.execute("INSERT INTO iceberg.`~/copy` VALUES (8)");
    assertThat(
            sandbox.query("SELECT sum(id) FROM iceberg.`~/copy` UNION ALL SELECT sum(id) FROM t"))
        .containsExactlyInAnyOrder("15", "7");
  }

  @Test
  void icebergKeepsDefaultsAsConstants() throws Exception {
    create("iceberg");
    assertFails(
        Condition.DEFAULT_UNSUPPORTED,
        "ALTER TABLE t ADD COLUMNS (day DATE DEFAULT DATE'2024-01-31')",
        "format-version");
    sandbox.execute(
        "ALTER TABLE t SET TBLPROPERTIES ('format-version' = '3')",
        "ALTER TABLE t ADD COLUMNS (day DATE DEFAULT DATE'2024-01-31', price DECIMAL(5, 2) DEFAULT 1.5)",
        "ALTER TABLE t ALTER COLUMN day SET DEFAULT '2025-01-01'",
        "INSERT INTO t (id) VALUES (2)");
    assertFails(
        Condition.DEFAULT_UNSUPPORTED,
        "ALTER TABLE t ALTER COLUMN day SET DEFAULT current_date()",
        "constant");
    assertThat(sandbox.query("SELECT * FROM t ORDER BY id"))
        .containsExactly("1|2024-01-31|1.50", "2|2025-01-01|1.50");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void dropDeletesOnlyAManagedTable(String format) throws Exception {
    create(format);
    sandbox.execute(
        "CREATE TABLE m USING " + format + " AS SELECT * FROM t",
        "ALTER TABLE m RENAME TO renamed",
        "INSERT INTO renamed VALUES (2)");
    assertThat(sandbox.query("SELECT sum(id) FROM renamed")).containsExactly("3");
    sandbox.execute("DROP TABLE renamed", "DROP TABLE t");
    assertThat(Sandbox.files(sandbox.root)).isEmpty();
    assertThat(sandbox.query("SELECT * FROM " + format + ".`~/t`")).containsExactly("1");
  }

  private void create(String format) throws SQLException {
    sandbox.execute("CREATE TABLE t USING " + format + " LOCATION '~/t' AS SELECT 1 AS id");
  }

  private void commit(int version, String action) throws IOException {
    Files.writeString(logFile(version), action + "\n");
  }

  private Path logFile(int version) {
    return sandbox.folder.resolve("t/_delta_log/%020d.json".formatted(version));
  }

  private void assertFails(Condition condition, String sql, String naming) {
    assertThat(assertRefused(condition, () -> sandbox.execute(sql)).getMessage()).contains(naming);
  }
}
