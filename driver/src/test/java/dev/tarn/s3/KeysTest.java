package dev.tarn.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Catalog;
import dev.tarn.api.Condition;
import dev.tarn.api.Table;
import dev.tarn.testing.s3.BucketFixture;
import dev.tarn.testing.s3.FaultyProxy;
import dev.tarn.testing.s3.NeedsS3;
import dev.tarn.testing.s3.TestBucket;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys as other programs leave them. */
@NeedsS3
class KeysTest extends BucketFixture {
  @Test
  void listsMoreKeysThanOnePageHoldsAndDeletesThem() throws SQLException {
    run("CREATE DATABASE d LOCATION '~/d'", "CREATE TABLE d.t (i INT) USING csv");
    IntStream.range(0, 1100).parallel().forEach(i -> bucket.put("d/t/" + i + ".csv", i + "\n"));
    assertThat(rows("SELECT count(*), sum(i) FROM d.t")).containsExactly("1100|604450");
    run("DROP DATABASE d CASCADE");
    assertThat(bucket.keys("d")).isEmpty();
  }

  @Test
  void aTableIsApartFromOneWhoseNameStartsAlike() throws SQLException {
    run(
        "CREATE DATABASE d LOCATION '~/d'",
        "CREATE TABLE d.t USING csv AS SELECT 1 AS i",
        "CREATE TABLE d.t2 USING csv AS SELECT 2 AS i");
    bucket.put("d/t.csv", "3\n");
    run("INSERT OVERWRITE d.t VALUES (4)");
    assertThat(rows("TABLE d.t")).containsExactly("4");
    run("DROP TABLE d.t");
    assertThat(bucket.objects("d/")).hasSize(2).noneMatch(key -> key.startsWith("d/t/"));
  }

  @Test
  void dropSparesAnExternalTablesObjects() throws SQLException {
    run("CREATE TABLE t USING csv LOCATION '~/t' AS SELECT 1 AS i", "DROP TABLE t");
    assertThat(rows("SELECT * FROM csv.`~/t`")).containsExactly("1");
  }

  @Test
  void markersAreFoldersAndNeverData() throws SQLException {
    Stream.of("t/", "t_$folder$", "t/p=1_$folder$", "t/p=2/", "t/p=3_$folder$", "t/p=1/_SUCCESS")
        .forEach(key -> bucket.put(key, ""));
    bucket.put("t/p=1/a.json", "{\"v\": 1}");
    run(
        "CREATE TABLE t (v INT, p INT) USING json PARTITIONED BY (p) LOCATION '~/t'",
        "MSCK REPAIR TABLE t");
    assertThat(rows("SHOW PARTITIONS t")).containsExactly("p=1", "p=2", "p=3");
    assertThat(rows("SELECT * FROM json.`~/t`")).containsExactly("1|1");
    run("INSERT OVERWRITE t VALUES (5, 2)", "MSCK REPAIR TABLE t");
    assertThat(rows("TABLE t")).containsExactly("5|2");
    assertThat(rows("SHOW PARTITIONS t")).containsExactly("p=2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "csv", "delta", "iceberg"})
  void keysKeepEveryCharacter(String format) throws SQLException {
    run(
        "CREATE TABLE t USING "
            + format
            + " PARTITIONED BY (p) LOCATION '~/a b+c%20ü&<' AS SELECT 1 AS v, explode(array('x y', 'x+y', '100%', '%2F', '東京')) AS p",
        "UPDATE t SET v = 2");
    assertThat(rows("SELECT p, v FROM t ORDER BY p"))
        .containsExactly("%2F|2", "100%|2", "x y|2", "x+y|2", "東京|2");
    assertThat(bucket.objects("")).allMatch(key -> key.startsWith("a b+c%20ü&</"));
  }

  @Test
  void allThreeSchemesNameOnePlaceAndEachIsShownAsWritten() throws SQLException {
    String other = bucket.uri().replace("s3a:", "s3n:");
    run(
        "CREATE DATABASE d LOCATION '" + other + "/d'",
        "CREATE TABLE d.t USING csv AS SELECT 1 AS i");
    reconnect();
    assertThat(rows("DESCRIBE EXTENDED d.t")).contains("Location|" + other + "/d/t|");
    assertThat(connection.unwrap(Catalog.class).getTable("d.t"))
        .extracting(Table::location, table -> table.uri().toString())
        .containsExactly(null, other + "/d/t");
    assertThat(
            refusal(
                Condition.INVALID_OPERATION,
                "INSERT OVERWRITE DIRECTORY '"
                    + bucket.uri().replace("s3a:", "s3:")
                    + "/d/t' USING csv SELECT 2"))
        .contains("managed table");
  }

  @Test
  void aRenameChangesOnlyTheCatalogAndFreesTheName() throws SQLException {
    run("CREATE DATABASE d LOCATION '~/d'", "CREATE TABLE d.t USING csv AS SELECT 1 AS i");
    List<String> before = bucket.keys("");
    run("ALTER TABLE d.t RENAME TO d.u");
    assertThat(bucket.keys("")).isEqualTo(before);
    run("CREATE TABLE d.t USING csv AS SELECT 2 AS i", "DROP TABLE d.u");
    assertThat(rows("TABLE d.t")).containsExactly("2");
    assertThat(bucket.objects("")).hasSize(1);
  }

  @Test
  void aLogAboveAFolderIsNoticed() throws SQLException {
    run("CREATE TABLE t USING delta PARTITIONED BY (p) LOCATION '~/t' AS SELECT 1 AS v, 1 AS p");
    assertThat(refusal(Condition.NOT_SUPPORTED, "SELECT * FROM parquet.`~/t/p=1`"))
        .contains("Delta");
    assertThat(
            refusal(
                Condition.NOT_SUPPORTED, "INSERT OVERWRITE DIRECTORY '~/t/p=1' USING csv SELECT 1"))
        .contains("Delta");
  }

  @Test
  void aTransactionPublishesTablesInTheBucketAndOnTheDiskAtOnce() throws SQLException {
    run(
        "CREATE TABLE far USING parquet LOCATION '~/t' AS SELECT 1 AS v",
        "CREATE TABLE near USING parquet AS SELECT 1 AS v");
    connection.setAutoCommit(false);
    run("INSERT INTO far VALUES (2)", "UPDATE far SET v = v + 10 WHERE v = 2", "DELETE FROM near");
    assertThat(rows("SELECT v FROM far LIMIT 5")).containsExactlyInAnyOrder("1", "12");
    assertThat(bucket.objects("")).hasSize(1);
    connection.commit();
    assertThat(rows("SELECT sum(v) FROM (TABLE far UNION ALL TABLE near)")).containsExactly("13");
  }

  @Test
  void aWholeBucketIsNeverEmptied() {
    proxy.decide(request -> request.isWrite() ? FaultyProxy.Fate.DENIED : FaultyProxy.Fate.PASS);
    assertThat(
            refusal(
                Condition.INVALID_OPERATION,
                "INSERT OVERWRITE DIRECTORY 's3://" + TestBucket.NAME + "/' USING csv SELECT 1"))
        .contains("whole bucket");
  }
}
