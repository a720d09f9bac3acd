package dev.tarn.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import dev.tarn.testing.s3.BucketFixture;
import dev.tarn.testing.s3.FaultyProxy.Request;
import dev.tarn.testing.s3.NeedsS3;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a query fetches, and what the cache keeps. */
@NeedsS3
class TransferredBytesTest extends BucketFixture {
  private static final String SIXTEEN_COLUMNS =
      IntStream.range(0, 16)
          .mapToObj(i -> "xxhash64(id, " + i + ") AS c" + i)
          .collect(Collectors.joining(", "));

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "delta", "iceberg"})
  void fetchesOnlyTheColumnsThatAreReadAndOnlyOnce(String format) throws SQLException {
    run(
        "CREATE TABLE t USING "
            + format
            + " LOCATION '~/t' AS SELECT "
            + SIXTEEN_COLUMNS
            + " FROM range(20000)");
    long size = bucket.objects("").stream().mapToLong(key -> bucket.get(key).length).sum();
    List<String> expected =
        rows("SELECT max(c3), min(c9) FROM (SELECT " + SIXTEEN_COLUMNS + " FROM range(20000))");
    proxy.reset();
    assertThat(rows("EXPLAIN SELECT * FROM t")).isNotEmpty();
    assertThat(rows("SELECT * FROM (SELECT * FROM t) probe WHERE 1 = 0")).isEmpty();
    assertThat(rows("SELECT max(c3), min(c9) FROM t")).isEqualTo(expected);
    assertThat(proxy.downloadedBytes()).isBetween(size / 9, size / 4);
    reconnect();
    proxy.reset();
    assertThat(rows("SELECT max(c3), min(c9) FROM t")).isEqualTo(expected);
    assertThat(rows("SELECT count(*) FROM t")).containsExactly("20000");
    assertThat(proxy.requests())
        .noneMatch(request -> request.isDownload() && request.line().contains(".parquet"));
    assertThat(rows("SELECT count(DISTINCT c0, c15) FROM t")).containsExactly("20000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "csv", "orc", "iceberg"})
  void aLimitReadsAFewFilesAndAFilterOnePartition(String format) throws SQLException {
    run(
        "CREATE TABLE t USING "
            + format
            + " PARTITIONED BY (p) LOCATION '~/t' AS SELECT id, id % 60 AS p FROM range(6000)");
    proxy.reset();
    assertThat(rows("SELECT * FROM t LIMIT 10")).hasSize(10);
    assertThat(
            proxy.requests().stream()
                .filter(Request::isDownload)
                .map(Request::line)
                .filter(line -> line.contains("part-"))
                .distinct())
        .hasSizeBetween(1, 5);
    proxy.reset();
    assertThat(rows("SELECT count(id) FROM t WHERE p = 59")).containsExactly("100");
    assertThat(proxy.requests()).noneMatch(request -> request.line().matches(".*p(%3D|=)(?!59).*"));
  }

  @ParameterizedTest
  @CsvSource({"parquet, 4000000", "avro, 3600000"})
  void scansAndChangesATableTenTimesTheCachesSize(String format, long count) throws Exception {
    settings.put("tarn.cache.megabytes", "4");
    reconnect();
    String source = "SELECT id, xxhash64(id) AS h FROM range(" + count + ")";
    run("CREATE TABLE t USING " + format + " LOCATION '~/t' AS " + source);
    assertThat(bucket.get(bucket.objects("").get(0)).length).isGreaterThan(40 << 20);
    assertThat(rows("SELECT count(*), bit_xor(h + id % 2) FROM t"))
        .isEqualTo(rows("SELECT count(*), bit_xor(h + id % 2) FROM (" + source + ")"));
    run("DELETE FROM t WHERE id IN (7, 1500000)");
    assertThat(rows("SELECT count(*), sum(id) FROM t"))
        .containsExactly((count - 2) + "|" + (count * (count - 1) / 2 - 1500007));
    Process du = new ProcessBuilder("du", "-sk", cache().toString()).start();
    assertThat(Long.parseLong(du.inputReader().readLine().split("\\s", 2)[0]))
        .isLessThanOrEqualTo(4096);
    assertThat(cache().resolve("in-use")).isEmptyDirectory();
  }

  @Test
  void theCacheIsPrivateAndSurvivesLosingAnyOfItsFiles() throws Exception {
    Files.setPosixFilePermissions(
        Files.createDirectory(cache()), PosixFilePermissions.fromString("rwxrwxrwx"));
    run("CREATE TABLE t USING csv LOCATION '~/t' AS SELECT id FROM range(50000)");
    for (String lost : List.of("nothing", ".*\\.ranges", ".*\\.\\p{XDigit}{16}", ".*")) {
      try (Stream<Path> files = Files.list(cache())) {
        files
            .filter(file -> file.getFileName().toString().matches(lost))
            .forEach(file -> file.toFile().delete());
      }
      assertThat(rows("SELECT count(id), max(id) FROM t")).containsExactly("50000|49999");
    }
    assertThat(Files.getPosixFilePermissions(cache()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  private Path cache() {
    return folder.resolve("tarn-cache");
  }

  @Test
  void aDamagedPageIsBlamedOnItsObject() throws SQLException {
    run("CREATE TABLE t USING parquet LOCATION '~/t' AS SELECT id, -id AS other FROM range(50000)");
    byte[] content = bucket.get(bucket.objects("").get(0));
    Arrays.fill(content, 4, 200, (byte) 0xff);
    bucket.put("t/damaged.parquet", content);
    assertThat(rows("SELECT count(other), min(other) FROM t")).containsExactly("100000|-49999");
    for (String sql : List.of("SELECT sum(id) FROM t", "SELECT id FROM t LIMIT 99999")) {
      assertThat(refusal(Condition.FAILED_READ_FILE, sql)).contains("/t/damaged.parquet");
    }
  }
}
