package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.store.StagingFolders;
import dev.tarn.store.local.LocalPaths;
import dev.tarn.testing.Queries;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills a process that writes a lake table. {@code -Dtarn.kills=100} makes it thorough. */
class LakeKillTest {
  private static final int KILLS = Integer.getInteger("tarn.kills", 1);

  private final Random random = new Random(Long.getLong("tarn.seed", 15));

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void eachCommitIsWholeOrLeavesNothing(String format, @TempDir Path folder) throws Exception {
    Path root = folder.resolve("warehouse");
    try (Connection connection = Sandbox.connect(root)) {
      Queries.execute(
          connection,
          "CREATE TABLE t USING "
              + format
              + " PARTITIONED BY (p) AS SELECT 0 AS n, id AS p FROM range(3)");
    }
    int done = 0;
    int midCommit = 0;
    for (int kill = 0; kill < KILLS; kill++) {
      Process victim = ChildProcess.start(Victim.class, root.toString());
      try {
        for (int sent = 0; Victim.acknowledges(victim, "UPDATE t SET n = n + 1"); sent++) {
          done++;
          if (sent == 0) {
            CompletableFuture.delayedExecutor(random.nextInt(600), TimeUnit.MILLISECONDS)
                .execute(victim.toHandle()::destroyForcibly);
          }
        }
        assertThat(victim.waitFor()).as("killed by a signal").isGreaterThan(128);
      } finally {
        victim.destroyForcibly();
      }
      midCommit += Sandbox.unfinishedCommits(root);
      try (Connection connection = Sandbox.connect(root)) {
        List<String> found = Queries.query(connection, "SELECT n, count(*) FROM t GROUP BY n");
        assertThat(found).singleElement().isIn(done + "|3", (done + 1) + "|3");
        done += found.contains(done + "|3") ? 0 : 1;
      }
      assertThat(Sandbox.walk(root)).map(LocalPaths::location).noneMatch(StagingFolders::isStaging);
      assertThat(Sandbox.walk(root))
          .filteredOn(file -> file.getFileName().toString().startsWith("part-"))
          .hasSize(3 * (done + 1));
      Sandbox.deleteTree(folder.resolve("child-temporary"));
    }
    System.out.println(format + ": " + KILLS + " kills, " + midCommit + " of them inside a commit");
  }
}
