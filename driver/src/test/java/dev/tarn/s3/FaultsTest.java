package dev.tarn.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.api.Condition;
import dev.tarn.testing.Queries;
import dev.tarn.testing.s3.BucketFixture;
import dev.tarn.testing.s3.FaultyProxy.Fate;
import dev.tarn.testing.s3.NeedsS3;
import dev.tarn.testing.s3.TestBucket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A network and a server that fail, and other programs that write meanwhile. */
@NeedsS3
class FaultsTest extends BucketFixture {
  @ParameterizedTest
  @EnumSource(names = {"THROTTLED", "BROKEN", "DROPPED", "REPLY_LOST", "REPLY_CUT"})
  void everyRequestMayFailOnce(Fate fate) throws SQLException {
    Map<String, AtomicInteger> tries = new ConcurrentHashMap<>();
    proxy.decide(
        request ->
            tries.computeIfAbsent(request.line(), line -> new AtomicInteger()).getAndIncrement()
                    == 0
                ? fate
                : Fate.PASS);
    for (String format : List.of("parquet", "csv", "delta", "iceberg")) {
      run(
          "CREATE TABLE %1$s USING %1$s LOCATION '~/%1$s' AS SELECT id FROM range(3)"
              .formatted(format),
          "INSERT INTO " + format + " VALUES (10)",
          "DELETE FROM " + format + " WHERE id = 1");
      assertThat(rows("SELECT count(*), sum(id) FROM " + format))
          .as(format)
          .containsExactly("3|12");
    }
    assertThat(bucket.openUploads()).isEmpty();
    assertThat(bucket.objects("delta/_delta_log")).hasSize(3);
    assertThat(bucket.objects("csv")).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "delta", "iceberg"})
  void aWriteThatIsDeniedAtAnyRequestLeavesTheOldRowsAndNothingElse(String format)
      throws SQLException {
    run("CREATE TABLE t USING " + format + " LOCATION '~/t' AS SELECT 'old' AS v");
    List<String> before = bucket.objects("");
    int step = 0;
    for (boolean isDone = false; !isDone; step++) {
      AtomicInteger writes = new AtomicInteger(step);
      proxy.decide(
          request -> request.isWrite() && writes.getAndDecrement() == 0 ? Fate.DENIED : Fate.PASS);
      try {
        run("INSERT OVERWRITE t VALUES ('new')");
        isDone = true;
      } catch (SQLException e) {
        assertThat(e.getMessage()).startsWith("[STORAGE_FAILURE]").contains("denied");
        assertThat(bucket.objects("")).isEqualTo(before);
      }
      assertThat(rows("TABLE t")).containsExactly(isDone ? "new" : "old");
      assertThat(bucket.openUploads()).isEmpty();
    }
    assertThat(step).isGreaterThan(3);
  }

  @Test
  void replacedObjectsThatCannotBeDeletedStayHiddenUntilTheyCan() throws SQLException {
    run("CREATE TABLE t USING csv LOCATION '~/t' AS SELECT 'old' AS v");
    proxy.decide(request -> request.is("POST", "?delete") ? Fate.DENIED : Fate.PASS);
    run("INSERT OVERWRITE t VALUES ('new')", "INSERT INTO t VALUES ('more')");
    assertThat(bucket.objects("")).hasSize(3);
    assertThat(rows("SELECT * FROM csv.`~/t`")).containsExactlyInAnyOrder("new", "more");
    proxy.reset();
    reconnect();
    assertThat(bucket.objects("")).hasSize(2);
  }

  @Test
  void aReaderNeitherWaitsForACommitNorSeesItsObjects() throws Exception {
    run("CREATE TABLE t USING csv LOCATION '~/t' AS SELECT 'old' AS v");
    List<List<String>> seen = new CopyOnWriteArrayList<>();
    try (Connection reader = connect()) {
      proxy.decide(
          request -> {
            if (request.is("GET", "?uploads") || request.is("POST", "?delete")) {
              assertThat(bucket.objects("")).hasSize(2);
              assertThatCode(() -> seen.add(Queries.query(reader, "TABLE t")))
                  .doesNotThrowAnyException();
            }
            return Fate.PASS;
          });
      run("INSERT OVERWRITE t VALUES ('new')");
    }
    assertThat(seen).containsExactly(List.of("old"), List.of("new"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void writersWithCatalogsOfTheirOwnLoseNoCommit(String format) throws Exception {
    run("CREATE TABLE t (v INT) USING " + format + " LOCATION '~/t'");
    IntStream.range(0, 3)
        .mapToObj(
            writer ->
                CompletableFuture.runAsync(
                    () ->
                        assertThatCode(
                                () -> {
                                  try (Connection rival =
                                      DriverManager.getConnection(
                                          TestBucket.url(folder.resolve("w" + writer), settings))) {
                                    Queries.execute(
                                        rival,
                                        "CREATE TABLE t USING "
                                            + format
                                            + " LOCATION '"
                                            + bucket.uri()
                                            + "/t'");
                                    for (int i = 0; i < 5; i++) {
                                      Queries.execute(
                                          rival, "INSERT INTO t VALUES (" + (5 * writer + i) + ")");
                                    }
                                  }
                                })
                            .doesNotThrowAnyException(),
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(rows("SELECT count(*), count(DISTINCT v) FROM t")).containsExactly("15|15");
  }

  @Test
  void anObjectThatIsReplacedBetweenTwoRangesIsNeverMixed() throws SQLException {
    run("CREATE TABLE t (v STRING) USING csv LOCATION '~/t'");
    bucket.put("t/a.csv", "old\n".repeat(200_000));
    AtomicInteger downloads = new AtomicInteger();
    proxy.decide(
        request -> {
          if (request.isDownload() && downloads.incrementAndGet() == 2) {
            bucket.put("t/a.csv", "new\n".repeat(200_000));
          }
          return Fate.PASS;
        });
    assertThat(rows("SELECT v, count(*) FROM t GROUP BY v")).containsExactly("new|200000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro", "csv", "json"})
  void aFailedDownloadIsNoDamageThatCouldBeSkipped(String format) throws SQLException {
    run(
        "CREATE TABLE t USING " + format + " LOCATION '~/t' AS SELECT 1 AS v",
        "SET spark.sql.files.ignoreCorruptFiles = true",
        "SET spark.sql.files.ignoreMissingFiles = true");
    proxy.decide(request -> request.isDownload() ? Fate.DENIED : Fate.PASS);
    assertThat(refusal(Condition.STORAGE_FAILURE, "TABLE t")).contains("access is denied");
  }

  @Test
  void aBucketThatCannotBeListedIsAnErrorThatNamesTheCause() throws Exception {
    run("CREATE TABLE t (v INT) USING csv LOCATION '~/t'");
    assertThat(
            refusal(
                Condition.STORAGE_FAILURE,
                "CREATE TABLE u (v INT) USING csv LOCATION 's3://no-such-bucket/t'"))
        .contains("`no-such-bucket` does not exist");
    proxy.decide(request -> Fate.DENIED);
    assertThat(refusal(Condition.STORAGE_FAILURE, "TABLE t")).contains("access is denied");
    proxy.decide(request -> Fate.REDIRECTED);
    assertThat(refusal(Condition.STORAGE_FAILURE, "TABLE t")).contains("region eu-north-1");
    proxy.decide(request -> Fate.DROPPED);
    assertThat(refusal(Condition.STORAGE_FAILURE, "TABLE t"))
        .contains("the connection to " + proxy.endpoint() + " failed");
  }

  @Test
  void rightsToOnePrefixAreEnough() throws SQLException {
    proxy.decide(
        request ->
            request.line().matches(".*(/|%2F)mine(/|%2F).*") || request.is("POST", "?delete")
                ? Fate.PASS
                : Fate.DENIED);
    run("CREATE TABLE t USING parquet LOCATION '~/mine' AS SELECT 1 AS v", "UPDATE t SET v = 2");
    assertThat(rows("SELECT * FROM parquet.`~/mine`")).containsExactly("2");
  }

  @Test
  void aTimeoutEndsTheWaitForASilentServer() throws SQLException {
    run("CREATE TABLE t USING csv LOCATION '~/t' AS SELECT 1 AS v");
    for (boolean listsFirst : List.of(false, true)) {
      proxy.decide(request -> listsFirst && !request.isDownload() ? Fate.PASS : Fate.UNANSWERED);
      try (Statement statement = connection.createStatement()) {
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> Queries.rows(statement.executeQuery("TABLE t")))
            .isInstanceOf(SQLTimeoutException.class);
      }
    }
  }
}
