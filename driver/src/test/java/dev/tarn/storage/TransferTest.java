package dev.tarn.storage;

import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.store.StagingFolders;
import dev.tarn.store.local.LocalPaths;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Eight writers in two processes, which are killed in turn. {@code -Dtarn.kills=200} makes it
 * thorough.
 */
class TransferTest {
  private static final int KILLS = Integer.getInteger("tarn.kills", 2);
  private static final String TOTAL =
      "SELECT count(*), sum(balance) FROM (SELECT * FROM checking UNION ALL SELECT * FROM savings)";

  @Test
  void theTotalNeverChanges(@TempDir Path folder) throws Exception {
    Path root = folder.resolve("warehouse");
    Random random = new Random(Long.getLong("tarn.seed", 14));
    Deque<Process> tellers = new ArrayDeque<>();
    long transfers = 0;
    try (Connection reader = Sandbox.connect(root)) {
      for (String table : List.of("checking", "savings")) {
        execute(
            reader,
            "CREATE TABLE "
                + table
                + " USING parquet PARTITIONED BY (id) AS SELECT 100L AS balance, id FROM range("
                + Teller.ACCOUNTS
                + ")");
      }
      tellers.add(ChildProcess.start(Teller.class, root.toString()));
      for (int kill = 0; kill < KILLS; kill++) {
        tellers.add(ChildProcess.start(Teller.class, root.toString()));
        assertThat(tellers.getLast().inputReader().readLine()).isEqualTo("done");
        for (int reads = 1 + random.nextInt(4); reads > 0; reads--) {
          assertThat(query(reader, TOTAL)).as("before kill %d", kill).containsExactly("16|1600");
        }
        Process victim = tellers.remove();
        victim.toHandle().destroyForcibly();
        assertThat(victim.waitFor()).as("killed by a signal").isGreaterThan(128);
        removeNativeLibraries(folder.resolve("child-temporary"));
        transfers += victim.inputReader().lines().count();
      }
    } finally {
      tellers.forEach(teller -> teller.destroyForcibly().onExit().join());
    }
    try (Connection reader = Sandbox.connect(root)) {
      assertThat(query(reader, TOTAL)).containsExactly("16|1600");
    }
    assertThat(Sandbox.walk(root)).map(LocalPaths::location).noneMatch(StagingFolders::isStaging);
    System.out.println(KILLS + " kills, " + transfers + " transfers");
  }

  /** Each process leaves its copies behind, and has no more need of them once it has committed. */
  private static void removeNativeLibraries(Path temporary) throws IOException {
    try (DirectoryStream<Path> libraries = Files.newDirectoryStream(temporary, "libduckdb*")) {
      for (Path library : libraries) {
        Files.delete(library);
      }
    }
  }
}
