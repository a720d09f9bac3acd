package dev.tarn.interop.lake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tarn and Spark write the same tables, and each reads what the other wrote. */
class SparkTest {
  private static final int TURNS = Integer.getInteger("tarn.turns", 14);
  private static final List<String> REGIONS = List.of("'north'", "'a/b %+é:='", "NULL");

  @TempDir static Path folder;
  private static SparkSession spark;
  private static Tarn tarn;
  private static int tables;

  /** One folder, under its name in each engine. In SQL, {@code $t} stands for that name. */
  private record Shared(String inTarn, String inSpark) {
    static Shared of(String format) {
      String name = "t" + tables++;
      String byPath = format + ".`" + folder.resolve("lake/" + name) + "`";
      return new Shared(byPath, format.equals("delta") ? byPath : "ice.lake." + name);
    }

    List<String> tarn(String sql) {
      return tarn.run(sql.replace("$t", inTarn));
    }

    List<String> spark(String sql) {
      return spark.sql(sql.replace("$t", inSpark)).collectAsList().stream()
          .map(row -> String.valueOf(row.get(0)))
          .toList();
    }
  }

  @BeforeAll
  static void start() throws Exception {
    tarn = new Tarn(folder.resolve("warehouse"));
    spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 1)
            .config("spark.sql.codegen.wholeStage", false)
            .config("spark.databricks.delta.snapshotPartitions", 1)
            .config("spark.sql.warehouse.dir", folder.resolve("spark").toString())
            .config("spark.hadoop.fs.file.impl", AtomicFileSystem.class.getName())
            .config("spark.hadoop.fs.file.impl.disable.cache", true)
            .config("spark.delta.logStore.class", "io.delta.storage.LocalLogStore")
            .config(
                "spark.sql.extensions",
                "io.delta.sql.DeltaSparkSessionExtension,org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
            .config(
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog")
            .config("spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.ice.type", "hadoop")
            .config("spark.sql.catalog.ice.cache-enabled", false)
            .config("spark.sql.catalog.ice.warehouse", folder.toString())
            .getOrCreate();
  }

  @AfterAll
  static void stop() throws SQLException {
    spark.stop();
    tarn.close();
  }

  /** A plain table takes each statement too, and is the model. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      delta   | region                | 'delta.checkpointInterval' = '3'
      delta   | region                | 'delta.enableDeletionVectors' = 'true', 'delta.columnMapping.mode' = 'id', 'delta.enableInCommitTimestamps' = 'true', 'delta.feature.rowTracking' = 'supported', 'delta.checkpointInterval' = '4'
      iceberg | region                | 'format-version' = '1'
      iceberg | bucket(2, id), region | 'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read', 'write.metadata.compression-codec' = 'gzip'
      iceberg | truncate(8, id)       | 'format-version' = '3', 'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read'
      """)
  void randomStatementsByTurns(String format, String partitioning, String properties) {
    Shared table = Shared.of(format);
    Random random = new Random(Long.getLong("tarn.seed", 15) + properties.hashCode());
    table.tarn(
        "CREATE TABLE $t (id BIGINT, region STRING, n BIGINT) USING %s PARTITIONED BY (%s) TBLPROPERTIES (%s)"
            .formatted(format, partitioning, properties));
    tarn.run("CREATE OR REPLACE TABLE model (id BIGINT, region STRING, n BIGINT) USING parquet");
    for (int turn = 0; turn < TURNS; turn++) {
      boolean isTarns = turn % 2 == 0;
      String sql = statement(random, turn, isTarns);
      tarn.run(sql.replace("$t", "model"));
      String rows = "SELECT concat_ws('|', id, region, n) FROM $t";
      List<String> expected = tarn.run(rows.replace("$t", "model"));
      if (isTarns) {
        table.tarn(sql);
        assertThat(table.spark(rows))
            .as("Spark after Tarn's %s", sql)
            .containsExactlyInAnyOrderElementsOf(expected);
      } else {
        table.spark(sql);
      }
      assertThat(table.tarn(rows))
          .as("Tarn after %s", sql)
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void sparkFindsEveryValueByTarnsStatistics(String format) {
    List<String> values =
        List.of(
            "true",
            "-5Y",
            "5000000000L",
            "0.7F",
            "double('NaN')",
            "-0.01BD",
            "1234567890123456789012345.12345BD",
            "repeat('é', 40) || '😀'",
            "X'6162'",
            "DATE'1500-01-02'",
            "TIMESTAMP'1880-01-01 01:02:03.123456'",
            "TIMESTAMP_NTZ'2024-03-10 02:30:00.000999'");
    String row =
        IntStream.range(0, values.size())
            .mapToObj(i -> values.get(i) + " AS c" + i)
            .collect(joining(", "));
    String found =
        "SELECT to_json(struct(nested)) FROM $t WHERE "
            + IntStream.range(0, values.size())
                .mapToObj(
                    i -> "c" + i + " >= " + values.get(i) + " AND c" + i + " <= " + values.get(i))
                .collect(joining(" AND "));
    for (String partitioning : List.of("", "PARTITIONED BY (c0, c1, c3, c5, c8, c9, c10, c11)")) {
      Shared table = Shared.of(format);
      table.tarn(
          "CREATE TABLE $t USING "
              + format
              + " "
              + partitioning
              + " AS SELECT "
              + row
              + ", map(1, array(named_struct('x', DATE'2024-01-01'))) AS nested");
      table.spark("INSERT INTO $t SELECT * FROM $t");
      assertThat(table.spark(found)).hasSize(2).isEqualTo(table.tarn(found));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "delta | 'delta.columnMapping.mode' = 'name', 'delta.enableTypeWidening' = 'true'",
        "iceberg | 'format-version' = '3'"
      })
  void sparkFollowsTarnsColumnChanges(String format, String properties) {
    Shared table = Shared.of(format);
    table.spark(
        "CREATE TABLE $t (id INT, gone STRING, p STRUCT<a: INT>, day DATE) USING "
            + format
            + " PARTITIONED BY (day)");
    table.spark("INSERT INTO $t VALUES (1, 'old', named_struct('a', 2), DATE'2024-01-01')");
    for (String change :
        List.of(
            "SET TBLPROPERTIES (" + properties + ")",
            "RENAME COLUMN id TO `the key`",
            "ALTER COLUMN `the key` TYPE BIGINT",
            "DROP COLUMN gone",
            "ADD COLUMNS (gone INT FIRST, p.b ARRAY<STRING>)",
            "RENAME COLUMN p.a TO c",
            "ALTER COLUMN gone SET DEFAULT 7")) {
      table.tarn("ALTER TABLE $t " + change);
    }
    table.tarn(
        "INSERT INTO $t VALUES (DEFAULT, 5000000000, named_struct('c', 3, 'b', array('x')), NULL)");
    table.spark("INSERT INTO $t (`the key`) VALUES (6)");
    String rows = "SELECT to_json(struct(*)) FROM $t ORDER BY `the key`";
    assertThat(table.spark(rows))
        .isEqualTo(table.tarn(rows))
        .containsExactly(
            "{\"the key\":1,\"p\":{\"c\":2},\"day\":\"2024-01-01\"}",
            "{\"gone\":7,\"the key\":6}",
            "{\"gone\":7,\"the key\":5000000000,\"p\":{\"c\":3,\"b\":[\"x\"]}}");
    table.tarn("CREATE OR REPLACE TABLE $t USING " + format + " AS SELECT 'new' AS word");
    assertThat(table.spark("SELECT * FROM $t")).containsExactly("new");
  }

  @Test
  void tarnReadsFilesThatIcebergTookOverFromAFolder() {
    Shared table = Shared.of("iceberg");
    Path plain = folder.resolve("plain");
    spark
        .sql("SELECT 1 AS id, named_struct('a', array(2)) AS s, 'north' AS region")
        .write()
        .partitionBy("region")
        .parquet(plain.toString());
    table.spark(
        "CREATE TABLE $t (id INT, s STRUCT<a: ARRAY<INT>>, region STRING) USING iceberg PARTITIONED BY (region)");
    table.spark("CALL ice.system.add_files('$t', '`parquet`.`" + plain + "`')");
    table.spark("ALTER TABLE $t DROP PARTITION FIELD region");
    table.spark("ALTER TABLE $t RENAME COLUMN s.a TO b");
    table.tarn("UPDATE $t SET id = 5");
    assertThat(table.spark("SELECT concat(id, s.b[0], region) FROM $t")).containsExactly("52north");
  }

  @Test
  void tarnReadsIcebergsAvroFiles() {
    Shared table = Shared.of("iceberg");
    table.spark(
        "CREATE TABLE $t USING iceberg TBLPROPERTIES ('write.format.default' = 'avro', 'write.delete.mode' = 'merge-on-read') AS SELECT id, map(id, 1.5) AS `a b`, TIMESTAMP'1500-01-01 01:02:03' AS at, TIMESTAMP_NTZ'2024-01-01 01:02:03' AS ntz FROM range(0, 3, 1, 1)");
    table.spark("DELETE FROM $t WHERE id = 1");
    table.spark("ALTER TABLE $t RENAME COLUMN id TO key");
    String rows =
        "SELECT concat_ws('|', key, `a b`[key], unix_micros(at), ntz) FROM $t ORDER BY key";
    assertThat(table.tarn(rows)).hasSize(2).isEqualTo(table.spark(rows));
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void racingWritersLoseNothing(String format) {
    Shared table = Shared.of(format);
    table.tarn(
        "CREATE TABLE $t (id INT, writer STRING) USING "
            + format
            + " PARTITIONED BY (writer) TBLPROPERTIES ('commit.retry.num-retries' = '100', 'commit.retry.min-wait-ms' = '1')");
    table.tarn("INSERT INTO $t VALUES (0, 'counter')");
    CompletableFuture<Void> sparks =
        CompletableFuture.runAsync(
            () ->
                IntStream.range(0, 5)
                    .forEach(i -> table.spark("INSERT INTO $t VALUES (1, 'spark')")),
            task -> new Thread(task).start());
    int updates = 0;
    for (; !sparks.isDone(); updates++) {
      table.tarn("UPDATE $t SET id = id + 1 WHERE writer = 'counter'");
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
    }
    sparks.join();
    String totals = "SELECT concat(writer, sum(id)) FROM $t GROUP BY writer ORDER BY writer";
    assertThat(table.spark(totals))
        .isEqualTo(table.tarn(totals))
        .containsExactly("counter" + updates, "spark5");
  }

  private static String statement(Random random, int turn, boolean isTarns) {
    String rows =
        "SELECT id, element_at(array(%s), CAST(id %% 3 + 1 AS INT)) AS region, %dL AS n FROM range(%d, %d)"
            .formatted(String.join(", ", REGIONS), turn, turn * 10, turn * 10 + 15);
    String some = "id % 4 = " + random.nextInt(4);
    return switch (turn == 0 ? 0 : random.nextInt(isTarns ? 9 : 7)) {
      case 0 -> "INSERT INTO $t " + rows + " WHERE id % 10 < 5 AND id < " + (turn * 10 + 10);
      case 1, 2 -> "DELETE FROM $t WHERE " + some;
      case 3, 4 ->
          "UPDATE $t SET n = n + 100, region = "
              + REGIONS.get(random.nextInt(3))
              + " WHERE "
              + some;
      case 5, 6 ->
          "MERGE INTO $t t USING ("
              + rows
              + ") s ON t.id = s.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *";
      case 7 -> "INSERT OVERWRITE $t " + rows;
      default -> "OPTIMIZE $t";
    };
  }
}
