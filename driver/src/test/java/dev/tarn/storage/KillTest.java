package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.store.StagingFolders;
import dev.tarn.store.local.LocalPaths;
import dev.tarn.testing.Queries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a writing process at random moments. {@code -Dtarn.kills=200} makes it thorough. */
class KillTest {
  private static final int KILLS = Integer.getInteger("tarn.kills", 2);
  private static final int BATCH = 1000;

  private final Random random = new Random(Long.getLong("tarn.seed", 6));
  private int batches;

  /** The one table: its name, if it exists, and the batches of rows in each partition. */
  private record Model(String table, Map<Integer, List<Integer>> partitions) {
    static final Model ABSENT = new Model("", Map.of());

    Model with(Consumer<Map<Integer, List<Integer>>> change) {
      Map<Integer, List<Integer>> changed = new TreeMap<>(partitions);
      change.accept(changed);
      return new Model(table, changed);
    }
  }

  private record Move(String sql, Model after) {}

  @Test
  void nothingIsLostOrTorn(@TempDir Path folder) throws Exception {
    Path root = folder.resolve("warehouse");
    Model model = Model.ABSENT;
    int midCommit = 0;
    for (int kill = 0; kill < KILLS; kill++) {
      Process victim = ChildProcess.start(Victim.class, root.toString());
      Move move;
      try {
        int warmUp = 1 + random.nextInt(2);
        for (move = next(model); Victim.acknowledges(victim, move.sql); move = next(model)) {
          model = move.after;
          if (--warmUp == 0) {
            CompletableFuture.delayedExecutor(random.nextInt(1200), TimeUnit.MILLISECONDS)
                .execute(victim.toHandle()::destroyForcibly);
          }
        }
        assertThat(victim.waitFor()).as("killed by a signal").isGreaterThan(128);
      } finally {
        victim.destroyForcibly();
      }
      midCommit += Sandbox.unfinishedCommits(root);
      Model found = read(root);
      assertThat(found).as("kill %d, during %s", kill, move.sql).isIn(model, move.after);
      assertThat(Sandbox.walk(root)).map(LocalPaths::location).noneMatch(StagingFolders::isStaging);
      model = found;
      Sandbox.deleteTree(folder.resolve("child-temporary"));
    }
    System.out.println(KILLS + " kills, " + midCommit + " of them inside a commit");
  }

  private Move next(Model model) {
    int batch = ++batches;
    int p = random.nextInt(4);
    String table = model.table;
    String rows =
        "SELECT "
            + batch
            + " AS batch, id, CAST("
            + p
            + " + id % 2 AS INT) AS p FROM range("
            + 2 * BATCH
            + ")";
    Map<Integer, List<Integer>> fresh = Map.of(p, List.of(batch), p + 1, List.of(batch));
    int choice = table.isEmpty() ? 0 : random.nextInt(12);
    String name = table.isEmpty() ? "t" : table;
    return switch (choice) {
      case 0 ->
          new Move(
              "CREATE OR REPLACE TABLE "
                  + name
                  + " USING "
                  + (random.nextBoolean() ? "parquet" : "csv")
                  + " PARTITIONED BY (p) AS "
                  + rows,
              new Model(name, fresh));
      case 1, 2 -> new Move("INSERT OVERWRITE " + table + " " + rows, new Model(table, fresh));
      case 3 ->
          new Move(
              "INSERT OVERWRITE " + table + " WITH (partitionOverwriteMode = 'dynamic') " + rows,
              model.with(all -> all.putAll(fresh)));
      case 4 ->
          new Move(
              "ALTER TABLE " + table + " RENAME TO t" + batch,
              new Model("t" + batch, model.partitions));
      case 5 ->
          new Move(
              "ALTER TABLE "
                  + table
                  + " DROP IF EXISTS PARTITION (p = "
                  + p
                  + "), PARTITION (p = "
                  + (p + 1)
                  + ")",
              model.with(all -> all.keySet().removeAll(fresh.keySet())));
      case 6 ->
          random.nextBoolean()
              ? new Move("TRUNCATE TABLE " + table, new Model(table, Map.of()))
              : new Move("DROP TABLE " + table, Model.ABSENT);
      case 7 ->
          !model.partitions.containsKey(p)
              ? next(model)
              : new Move(
                  "ALTER TABLE "
                      + table
                      + " PARTITION (p = "
                      + p
                      + ") RENAME TO PARTITION (p = "
                      + (10 + batch)
                      + ")",
                  model.with(all -> all.put(10 + batch, all.remove(p))));
      default ->
          new Move(
              "INSERT INTO " + table + " " + rows,
              model.with(
                  all ->
                      fresh.forEach(
                          (key, added) ->
                              all.merge(
                                  key,
                                  added,
                                  (old, more) ->
                                      Stream.concat(old.stream(), more.stream()).toList()))));
    };
  }

  private static Model read(Path root) throws SQLException, IOException {
    try (Connection connection = Sandbox.connect(root)) {
      List<String> tables =
          Queries.rows(connection.getMetaData().getTables(null, null, null, null), "TABLE_NAME");
      try (Stream<Path> folders = Files.list(root)) {
        assertThat(
                folders
                    .map(path -> path.getFileName().toString())
                    .filter(name -> !name.equals("_tarn")))
            .containsExactlyElementsOf(tables);
      }
      if (tables.isEmpty()) {
        return Model.ABSENT;
      }
      // The repair would bring to light any files that lie in unregistered partitions.
      Queries.execute(connection, "MSCK REPAIR TABLE " + tables.get(0));
      Map<Integer, List<Integer>> partitions = new TreeMap<>();
      for (String row :
          Queries.query(
              connection,
              "SELECT p, batch, count(*) FROM "
                  + tables.get(0)
                  + " GROUP BY p, batch ORDER BY batch")) {
        List<Integer> values = Stream.of(row.split("\\|", -1)).map(Integer::valueOf).toList();
        assertThat(values.get(2)).isEqualTo(BATCH);
        partitions.computeIfAbsent(values.get(0), key -> new ArrayList<>()).add(values.get(1));
      }
      return new Model(tables.get(0), partitions);
    }
  }
}
