package dev.tarn.storage;

import static dev.tarn.testing.Queries.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tarn.api.Condition;
import dev.tarn.testing.Queries;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Commits to a log, beside rivals and failures. */
@ParameterizedClass
@ValueSource(strings = {"delta", "iceberg"})
class LakeCommitTest {
  @Parameter String format;
  @TempDir Path folder;
  private Sandbox sandbox;

  /** Another warehouse shares no lock with the first, and so is like another engine. */
  private Connection rival;

  @BeforeEach
  void create() throws Exception {
    sandbox = new Sandbox(folder);
    sandbox.execute(
        "CREATE TABLE t (id INT, p INT) USING " + format + " PARTITIONED BY (p) LOCATION '~/t'",
        "INSERT INTO t VALUES (1, 1), (2, 2)");
    rival = Sandbox.connect(sandbox.folder.resolve("rival"));
    Queries.execute(
        rival,
        "CREATE TABLE t USING " + format + " LOCATION '" + sandbox.folder.resolve("t") + "'");
  }

  @AfterEach
  void close() throws SQLException {
    rival.close();
    sandbox.close();
  }

  @Test
  void anotherWritersColumnShowsAtOnce() throws SQLException {
    Queries.execute(
        rival, "ALTER TABLE t ADD COLUMNS (note STRING)", "INSERT INTO t VALUES (3, 3, 'new')");
    assertThat(
            Queries.rows(
                sandbox.connection.getMetaData().getColumns(null, null, "t", null), "COLUMN_NAME"))
        .containsExactly("id", "p", "note");
    assertThat(sandbox.query("SELECT * FROM t WHERE id = 3")).containsExactly("3|3|new");
  }

  @Test
  void aLostRaceIsRunAgainAndLosesNoUpdate() throws Exception {
    raceWith("INSERT INTO t VALUES (3, 1)");
    sandbox.execute("INSERT INTO t VALUES (4, 1)");
    raceWith("UPDATE t SET id = id + 10 WHERE p = 1");
    sandbox.execute("UPDATE t SET id = id + 100 WHERE p = 1");
    assertThat(sandbox.query("SELECT id FROM t ORDER BY id"))
        .containsExactly("2", "111", "113", "114");
    sandbox.assertNothingLeftOver();
  }

  @Test
  void aTransactionIsOneEntry() throws SQLException {
    int entries = sandbox.query("DESCRIBE HISTORY t").size();
    sandbox.connection.setAutoCommit(false);
    sandbox.execute(
        "INSERT INTO t VALUES (3, 1)",
        "UPDATE t SET id = -id WHERE p = 1",
        "MERGE WITH SCHEMA EVOLUTION INTO t USING (SELECT 5 id, 5 p, 6Y extra) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *",
        "INSERT INTO t VALUES (7, 5, 8)");
    Queries.execute(rival, "INSERT INTO t VALUES (9, 9)");
    assertThat(Queries.query(rival, "SELECT sum(id) FROM t")).containsExactly("12");
    sandbox.execute("DELETE FROM t WHERE id = 9 AND p = 2");
    assertThat(sandbox.query("SELECT sum(extra) FROM t")).containsExactly("14");
    assertRefused(Condition.CONCURRENT_CHANGE, sandbox.connection::commit);
    sandbox.execute(
        "INSERT INTO t VALUES (3, 1)",
        "UPDATE t SET id = -id WHERE p = 1",
        "MERGE WITH SCHEMA EVOLUTION INTO t USING (SELECT 5 id, 5 p, 6Y extra) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *",
        "INSERT INTO t VALUES (7, 5, 8)");
    sandbox.connection.commit();
    assertThat(Queries.query(rival, "SELECT * FROM t ORDER BY id"))
        .containsExactly("-3|1|null", "-1|1|null", "2|2|null", "5|5|6", "7|5|8", "9|9|null");
    assertThat(sandbox.query("DESCRIBE HISTORY t")).hasSize(entries + 2);
  }

  @Test
  void changesToOtherPartitionsDoNotConflict() throws SQLException {
    sandbox.connection.setAutoCommit(false);
    sandbox.execute("UPDATE t SET id = 10 WHERE p = 1");
    Queries.execute(rival, "UPDATE t SET id = 20 WHERE p = 2");
    sandbox.connection.commit();
    assertThat(Queries.query(rival, "SELECT sum(id) FROM t")).containsExactly("30");
  }

  @Test
  void aTransactionWritesOneLog() throws SQLException {
    sandbox.execute("CREATE TABLE plain (id INT) USING parquet");
    sandbox.connection.setAutoCommit(false);
    sandbox.execute("INSERT INTO t VALUES (3, 3)");
    assertRefused(Condition.NOT_SUPPORTED, () -> sandbox.execute("INSERT INTO plain VALUES (1)"));
    sandbox.connection.commit();
    assertThat(Queries.query(rival, "SELECT count(*) FROM t")).containsExactly("3");
  }

  @Test
  void aFaultAtAnyStepLeavesTheOldRowsOrTheNew() throws Exception {
    int id = 1;
    for (int step = 0; ; step++) {
      AtomicInteger left = new AtomicInteger(step);
      List<String> before = Sandbox.files(sandbox.folder.resolve("t"));
      sandbox.disk.watch(
          (call, path) -> {
            if (call != WatchedDisk.Call.LIST && left.getAndDecrement() == 0) {
              throw new IOException("Input/output error");
            }
          });
      SQLException failure =
          catchThrowableOfType(
              SQLException.class, () -> sandbox.execute("UPDATE t SET id = id + 1 WHERE p = 1"));
      sandbox.disk.stopWatching();
      sandbox.reopen();
      int now = Integer.parseInt(Queries.query(rival, "SELECT id FROM t WHERE p = 1").get(0));
      if (failure == null) {
        assertThat(now).isEqualTo(id + 1);
      } else if (!failure.getMessage().contains(Condition.COMMIT_OUTCOME_UNKNOWN.name())) {
        assertThat(now).isEqualTo(id);
      }
      if (now == id) {
        assertThat(Sandbox.files(sandbox.folder.resolve("t")))
            .as("step %d", step)
            .isEqualTo(before);
      }
      sandbox.assertNothingLeftOver();
      id = now;
      if (left.get() >= 0) {
        assertThat(step).isGreaterThan(8);
        return;
      }
    }
  }

  /** Has the rival commit just before this warehouse's next entry would take its name. */
  private void raceWith(String sql) {
    AtomicBoolean isDue = new AtomicBoolean(true);
    sandbox.disk.watch(
        (call, path) -> {
          if (call == WatchedDisk.Call.MOVE
              && path.toString().endsWith(".json")
              && isDue.getAndSet(false)) {
            assertThatCode(() -> Queries.execute(rival, sql)).doesNotThrowAnyException();
          }
        });
  }
}
