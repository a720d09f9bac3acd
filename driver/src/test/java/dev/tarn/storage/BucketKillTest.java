package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.testing.Queries;
import dev.tarn.testing.s3.BucketFixture;
import dev.tarn.testing.s3.FaultyProxy.Fate;
import dev.tarn.testing.s3.NeedsS3;
import dev.tarn.testing.s3.TestBucket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Kills a process at one of its requests to a bucket. {@code -Dtarn.kills=40} makes it thorough.
 */
@NeedsS3
class BucketKillTest extends BucketFixture {
  private static final int KILLS = Integer.getInteger("tarn.kills", 4);
  private static final int PARTITIONS = 3;

  private final Random random = new Random(Long.getLong("tarn.seed", 16));

  /** Runs each line of its input on a connection to a URL. */
  public static void main(String[] arguments) throws Exception {
    try (Connection connection = DriverManager.getConnection(System.getProperty("url"))) {
      Victim.obey(connection);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "delta", "iceberg"})
  void eachCommitIsWholeOrLeavesNothing(String format) throws Exception {
    run(
        "CREATE TABLE t USING "
            + format
            + " PARTITIONED BY (p) LOCATION '~/t' AS SELECT 0 AS n, id AS p FROM range("
            + PARTITIONS
            + ")");
    Map<String, String> readOnly = new TreeMap<>(settings);
    readOnly.replaceAll((key, value) -> value.equals(TestBucket.KEY) ? "tarn-reader" : value);
    int done = 0;
    for (int kill = 0; kill < KILLS; kill++) {
      done += writeUntilKilled();
      // A user who cannot clean up must see whole rows too.
      try (Connection reader =
          DriverManager.getConnection(TestBucket.url(folder.resolve("warehouse"), readOnly))) {
        count(reader, done);
      }
      reconnect();
      done = count(connection, done);
      assertThat(bucket.openUploads()).isEmpty();
      assertThat(bucket.objects(""))
          .filteredOn(key -> key.contains("/part-"))
          .hasSize(PARTITIONS * (format.equals("parquet") ? 1 : done + 1));
      assertThat(Sandbox.onMetastore(folder.resolve("warehouse"), "SELECT id FROM operations"))
          .isEmpty();
      Sandbox.deleteTree(folder.resolve("child-temporary"));
    }
  }

  private int writeUntilKilled() throws Exception {
    Path root = folder.resolve("warehouse");
    Process victim =
        ChildProcess.builder(
                getClass(), List.of("-Durl=" + TestBucket.url(root, settings)), root.toString())
            .start();
    AtomicInteger writesLeft = new AtomicInteger(random.nextInt(22));
    Fate last = random.nextBoolean() ? Fate.REPLY_LOST : Fate.DROPPED;
    proxy.decide(
        request -> {
          if (request.isWrite() && writesLeft.getAndDecrement() == 0) {
            victim.destroyForcibly();
            return last;
          }
          return Fate.PASS;
        });
    int acknowledged = 0;
    try {
      while (Victim.acknowledges(victim, "UPDATE t SET n = n + 1")) {
        acknowledged++;
      }
      assertThat(victim.waitFor()).as("killed by a signal").isGreaterThan(128);
    } finally {
      victim.destroyForcibly();
    }
    proxy.awaitQuiet();
    proxy.reset();
    return acknowledged;
  }

  private static int count(Connection connection, int acknowledged) throws SQLException {
    List<String> found = Queries.query(connection, "SELECT n, count(*) FROM t GROUP BY n");
    assertThat(found)
        .singleElement()
        .isIn(acknowledged + "|" + PARTITIONS, (acknowledged + 1) + "|" + PARTITIONS);
    return Integer.parseInt(found.get(0).split("\\|", 2)[0]);
  }
}
