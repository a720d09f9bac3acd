package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.storage.WatchedDisk.Call;
import dev.tarn.testing.Queries;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A statement that meets a fault at any of its steps happens wholly or not at all, and leaves
 * nothing behind.
 */
class FaultInjectionTest {
  private static Sandbox sandbox;

  enum Fault {
    /** One call fails. */
    ERROR,
    /** From one call on, all that needs space fails. */
    FULL_DISK,
    /** From one call on, the process changes nothing more, not even to clean up. */
    DEATH;

    boolean strikes(Call call, int stepsSinceStart) {
      return switch (this) {
        case ERROR -> stepsSinceStart == 0;
        case FULL_DISK -> stepsSinceStart >= 0 && call != Call.DELETE && call != Call.MOVE;
        case DEATH -> stepsSinceStart >= 0;
      };
    }
  }

  @BeforeAll
  static void open(@TempDir Path folder) throws Exception {
    sandbox = new Sandbox(folder);
  }

  @AfterAll
  static void close() throws SQLException {
    sandbox.close();
  }

  static List<String> statements() {
    return List.of(
        "INSERT INTO d.t VALUES ('new', 1), ('new', 3), ('new', 9)",
        "INSERT OVERWRITE d.t VALUES ('new', 1), ('new', 3)",
        "INSERT OVERWRITE d.t PARTITION (p = 9) VALUES ('new')",
        "INSERT OVERWRITE d.external VALUES ('new')",
        "UPDATE d.t SET p = 3 WHERE v IN ('a', 'c', 'nine')",
        "FROM (SELECT 'new' AS v) INSERT INTO d.t SELECT v, 2 INSERT OVERWRITE d.external SELECT v",
        "INSERT OVERWRITE DIRECTORY '~/outside' USING csv SELECT 'new'",
        "CREATE TABLE d.made (v STRING) USING csv",
        "CREATE TABLE d.made USING csv PARTITIONED BY (p) AS SELECT 'new' AS v, 1 AS p",
        "CREATE OR REPLACE TABLE d.t USING csv PARTITIONED BY (p) AS SELECT 'new' AS w, 1 AS p",
        "ALTER TABLE d.t RENAME TO d.renamed",
        "TRUNCATE TABLE d.t PARTITION (p = 1)",
        "DROP TABLE d.t",
        "DROP DATABASE d CASCADE",
        "LOAD DATA INPATH '~/outside/incoming' OVERWRITE INTO TABLE d.hive",
        "ALTER TABLE d.t ADD PARTITION (p = 4) PARTITION (p = 5)",
        "ALTER TABLE d.t DROP PARTITION (p = 1), PARTITION (p = 2)",
        "ALTER TABLE d.t PARTITION (p = 1) RENAME TO PARTITION (p = 4)");
  }

  @ParameterizedTest
  @MethodSource("statements")
  void happensWhollyOrNotAtAll(String sql) throws Exception {
    reset();
    List<String> before = sandbox.state();
    sandbox.execute(sql);
    List<String> after = sandbox.state();
    assertThat(after).isNotEqualTo(before);
    reset();
    for (Fault fault : Fault.values()) {
      int failures = 0;
      // Once the statement has committed, only cleaning up is left, of which two steps are enough.
      for (int step = 0, successes = 0; successes < (fault == Fault.FULL_DISK ? 1 : 2); step++) {
        boolean acknowledged = runWithFault(sql, fault, step);
        sandbox.reopen();
        assertThat(sandbox.state())
            .as("%s at step %d", fault, step)
            .isEqualTo(acknowledged ? after : before);
        sandbox.assertNothingLeftOver();
        if (acknowledged) {
          successes++;
          reset();
        } else {
          failures++;
        }
      }
      assertThat(failures).isPositive();
    }
  }

  @Test
  void recoveryThatDiesIsFinishedByTheNext() throws Exception {
    reset();
    List<String> before = sandbox.state();
    AtomicInteger moves = new AtomicInteger();
    sandbox.disk.watch(
        (call, path) -> {
          if (call != Call.LIST
              && (call == Call.MOVE ? moves.incrementAndGet() : moves.get()) > 3) {
            throw new IOException("dead");
          }
        });
    Queries.assertRefused(
        Condition.STORAGE_FAILURE,
        () -> sandbox.execute("INSERT OVERWRITE d.t VALUES ('new', 1), ('new', 3)"));
    assertThat(sandbox.state()).isNotEqualTo(before);
    // Until then the table is refused, and not shown half written.
    Queries.assertRefused(Condition.STORAGE_FAILURE, () -> sandbox.query("SELECT * FROM d.t"));
    assertThat(sandbox.query("SELECT * FROM d.external")).containsExactly("external");
    for (int step = 0; step < 25; step++) {
      inject(Fault.DEATH, step);
      sandbox.reopen();
    }
    sandbox.disk.stopWatching();
    assertThat(sandbox.state()).isEqualTo(before);
    sandbox.assertNothingLeftOver();
  }

  @Test
  void filesAndFoldersAreSyncedBeforeTheCommit() throws Exception {
    reset();
    TableDefinition table = sandbox.warehouse.table(new TableName("d", "t")).orElseThrow();
    List<String> calls = new ArrayList<>();
    sandbox.disk.watch(
        (call, path) -> {
          if ((call == Call.SYNC || call == Call.MOVE)
              && sandbox.warehouse.table(table.name()).orElseThrow().version() == table.version()) {
            calls.add(call + " " + path.getFileName().toString().replaceAll("part-.*", "file"));
          }
        });
    sandbox.execute("INSERT INTO d.t VALUES ('new', 3)");
    sandbox.disk.stopWatching();
    assertThat(calls)
        .startsWith("SYNC file", "MOVE file")
        .contains("SYNC p=3", "SYNC t", "SYNC d.db");
  }

  private static boolean runWithFault(String sql, Fault fault, int step) {
    inject(fault, step);
    try {
      sandbox.execute(sql);
      return true;
    } catch (SQLException e) {
      assertThat(e.getMessage()).startsWith("[STORAGE_FAILURE]").contains("injected");
      return false;
    } finally {
      sandbox.disk.stopWatching();
    }
  }

  private static void inject(Fault fault, int step) {
    AtomicInteger steps = new AtomicInteger(-step);
    sandbox.disk.watch(
        (call, path) -> {
          if (call != Call.LIST && fault.strikes(call, steps.getAndIncrement())) {
            throw new IOException("injected");
          }
        });
  }

  private static void reset() throws Exception {
    sandbox.disk.stopWatching();
    sandbox.execute("DROP DATABASE IF EXISTS d CASCADE");

    Stream.of("outside", "volume", "warehouse/d.db")
        .map(sandbox.folder::resolve)
        .forEach(Sandbox::deleteTree);
    sandbox.execute(
        "CREATE DATABASE d",
        "CREATE TABLE d.t (v STRING, p INT) USING csv PARTITIONED BY (p)",
        "CREATE TABLE d.hive (v STRING) STORED AS TEXTFILE",
        "CREATE TABLE d.external (v STRING) USING csv LOCATION '~/volume/external'",
        "ALTER TABLE d.t ADD PARTITION (p = 1) PARTITION (p = 2) PARTITION (p = 9) LOCATION"
            + " '~/volume/nine'");
    sandbox.write("warehouse/d.db/t/p=1/a.csv", "a");
    sandbox.write("warehouse/d.db/t/p=1/b.csv", "b");
    sandbox.write("warehouse/d.db/t/p=2/a.csv", "c");
    sandbox.write("warehouse/d.db/hive/a.txt", "hive");
    sandbox.write("volume/nine/a.csv", "nine");
    sandbox.write("volume/external/a.csv", "external");
    sandbox.write("outside/incoming/a.txt", "incoming");
  }
}
