package dev.tarn.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import dev.tarn.server.access.Authenticator;
import dev.tarn.server.session.ServedWarehouse;
import dev.tarn.testing.Queries;
import dev.tarn.testing.s3.NeedsS3;
import dev.tarn.testing.s3.TestBucket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a server's users may do in buckets. */
@NeedsS3
class ServedBucketTest {
  @Test
  void usersStayInTheAllowedPrefixWithTheServersSettings(@TempDir Path folder) throws Exception {
    TestBucket bucket = new TestBucket();
    Stream.of("open/a.csv", "open2/a.csv").forEach(key -> bucket.put(key, "1\n"));
    ServedWarehouse served =
        new ServedWarehouse(
            folder.resolve("warehouse"),
            TestBucket.settings(TestBucket.ENDPOINT, folder),
            List.of(bucket.uri().replace("s3a:", "s3:") + "/open"));
    try (TestServer server =
            new TestServer(
                served,
                Authenticator.NONE,
                TestServer.limits(10, 10, Duration.ofHours(1), Duration.ofHours(1)),
                null);
        Connection connection = DriverManager.getConnection(server.url())) {
      assertThat(Queries.query(connection, "SELECT * FROM csv.`" + bucket.uri() + "/open`"))
          .containsExactly("1");
      for (String path : List.of("/open2", "/open/../open2", "/open*", "/open/{../open2}", "")) {
        assertThat(
                Queries.assertRefused(
                        Condition.INVALID_OPERATION,
                        () ->
                            Queries.query(
                                connection, "SELECT * FROM csv.`" + bucket.uri() + path + "`"))
                    .getMessage())
            .contains("--allow-path");
      }
      for (String key :
          List.of(
              "fs.s3a.endpoint",
              "spark.hadoop.fs.s3a.bucket.b.access.key",
              "FS.S3A.endpoint",
              "hivevar:fs.s3a.endpoint",
              "hiveconf:fs.s3a.endpoint")) {
        Queries.assertRefused(
            Condition.CANNOT_MODIFY_STATIC_CONFIG,
            () -> Queries.execute(connection, "SET " + key + "=" + TestBucket.ENDPOINT));
      }
      Queries.assertRefused(
          Condition.NOT_SUPPORTED,
          () -> Queries.execute(connection, "SELECT '${fs.s3a.secret.key}'"));
      Queries.assertRefused(
          Condition.CONNECTION_REJECTED,
          () ->
              DriverManager.getConnection(
                      server.url() + "?spark.hadoop.fs.s3a.path.style.access=true")
                  .close());
    }
  }
}
