package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tarn.api.Condition;
import dev.tarn.storage.WatchedDisk.Call;
import dev.tarn.testing.Postgres;
import dev.tarn.testing.Queries;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Recovery leaves live writers alone, and a writer whose lease has lapsed can do no harm. */
class LeaseTest {
  private static final String OVERWRITE = "INSERT OVERWRITE t VALUES ('new', 1), ('new', 2)";
  private Sandbox sandbox;

  @BeforeEach
  void open(@TempDir Path folder) throws Exception {
    sandbox = new Sandbox(folder);
    sandbox.execute("CREATE TABLE t USING csv PARTITIONED BY (p) AS SELECT 'old' AS v, 1 AS p");
  }

  @AfterEach
  void close() throws Exception {
    sandbox.assertNothingLeftOver();
    sandbox.close();
  }

  @Test
  void aLiveWriterIsNotRecovered() throws Exception {
    beforeMove(1, sandbox::reopen);
    sandbox.execute(OVERWRITE);
    assertThat(sandbox.query("SELECT * FROM t ORDER BY p")).containsExactly("new|1", "new|2");
  }

  @Test
  void aReusedProcessIdDoesNotKeepStagedFilesAlive() throws Exception {
    before(
        Call.SYNC,
        0,
        () -> {
          Sandbox.onMetastore(sandbox.root, "UPDATE operations SET expires_at = 1");
          sandbox.reopen();
        });
    // The lease is older than this process, whose id must therefore have been another's.
    sandbox.execute(OVERWRITE);
    assertThat(sandbox.query("SELECT * FROM t ORDER BY p")).containsExactly("new|1", "new|2");
  }

  @Test
  void aCancelledWriteLeavesNothing() throws SQLException {
    try (Statement statement = sandbox.connection.createStatement()) {
      before(Call.SYNC, 0, statement::cancel);
      Queries.assertRefused(Condition.QUERY_CANCELED, () -> statement.execute(OVERWRITE));
    }
    assertThat(sandbox.query("SELECT * FROM t")).containsExactly("old|1");
  }

  @Test
  void anOpenCursorBlocksNoWriter() throws SQLException {
    try (Connection reader = Sandbox.connect(sandbox.root);
        ResultSet rows = reader.createStatement().executeQuery("SELECT * FROM t")) {
      assertThat(rows.next()).isTrue();
      sandbox.execute(OVERWRITE, "DROP TABLE t");
      assertThat(rows.getString(1)).isEqualTo("old");
    }
  }

  @Test
  void aWriterThatWakesAfterItsLeaseWasTakenStartsAgain() throws Exception {
    Map<String, Integer> movesByStatement =
        Map.of(OVERWRITE, 3, "ALTER TABLE t RENAME TO u", 2, "DROP TABLE t", 1);
    for (Map.Entry<String, Integer> statement : movesByStatement.entrySet()) {
      for (int move = 0; move < statement.getValue(); move++) {
        sandbox.execute(
            "DROP TABLE IF EXISTS u",
            "CREATE OR REPLACE TABLE t USING csv PARTITIONED BY (p) AS SELECT 'old' AS v, 1 AS p");
        beforeMove(
            move,
            () -> {
              Sandbox.onMetastore(sandbox.root, "UPDATE operations SET expires_at = 1");
              try (Connection other = Sandbox.connect(sandbox.root)) {
                Queries.execute(other, "INSERT INTO t VALUES ('old', 1)");
                assertThat(Queries.query(other, "SELECT * FROM t"))
                    .containsExactly("old|1", "old|1");
              }
            });
        sandbox.execute(statement.getKey());
        if (statement.getKey().equals(OVERWRITE)) {
          assertThat(sandbox.query("SELECT * FROM t ORDER BY p")).containsExactly("new|1", "new|2");
        } else if (statement.getKey().startsWith("ALTER")) {
          assertThat(sandbox.query("SELECT * FROM u")).containsExactly("old|1", "old|1");
        } else {
          assertThat(sandbox.root.resolve("t")).doesNotExist();
        }
      }
    }
  }

  @Test
  void aListingThatAWriteOverlapsIsRepeated() throws Exception {
    sandbox.execute("INSERT INTO t VALUES ('old', 2)");
    before(
        Call.LIST,
        1,
        () -> {
          try (Connection other = Sandbox.connect(sandbox.root)) {
            Queries.execute(other, "INSERT INTO t VALUES ('new', 1), ('new', 2)");
          }
        });
    assertThat(sandbox.query("SELECT * FROM t ORDER BY v, p"))
        .containsExactly("new|1", "new|2", "old|1", "old|2");
  }

  @Test
  void aQueryWhoseFilesGoBeforeItOpensThemCanBeRetried() throws Exception {
    for (String format : List.of("parquet", "orc", "avro", "json", "csv", "text")) {
      for (String source : List.of("u", format + ".`~/warehouse/u`")) {
        sandbox.execute(
            "CREATE OR REPLACE TABLE u USING "
                + format
                + " PARTITIONED BY (p) AS SELECT 'x' AS v, id AS p FROM range(2)");
        sandbox.disk.watch(
            (call, path) -> {
              if (path.endsWith("p=1")) {
                Sandbox.deleteTree(path.resolveSibling("p=0"));
              }
            });
        // The statement starts again by itself only until it has given its result set.
        try {
          assertThat(sandbox.query("SELECT * FROM " + source)).containsExactly("x|1");
        } catch (SQLException e) {
          assertThat(e.getSQLState()).isEqualTo("40001");
        }
        sandbox.disk.stopWatching();
      }
    }
  }

  @Test
  void filesThatGoAreSkippedOnRequest() throws Exception {
    for (String format : List.of("parquet", "json")) {
      sandbox.execute(
          "CREATE OR REPLACE TABLE u USING "
              + format
              + " OPTIONS (ignoreMissingFiles true) PARTITIONED BY (p) AS SELECT 'x' AS v, id AS p"
              + " FROM range(2)");
      before(Call.LIST, 1, () -> Sandbox.deleteTree(sandbox.root.resolve("u/p=0")));
      assertThat(sandbox.query("SELECT * FROM u")).containsExactly("x|1");
    }
  }

  @Test
  void aTableIsNotRewrittenFromRowsThatAreOutOfDate() throws Exception {
    sandbox.execute("SET spark.sql.sources.partitionOverwriteMode = dynamic");
    int rows = 1;
    for (String sql :
        List.of(
            "INSERT OVERWRITE t SELECT upper(v), p FROM t",
            "REPLACE TABLE t USING csv AS SELECT upper(v) AS v FROM t")) {
      before(
          Call.SYNC,
          0,
          () -> {
            try (Connection other = Sandbox.connect(sandbox.root)) {
              Queries.execute(other, "INSERT INTO t VALUES ('old', 1)");
            }
          });
      sandbox.execute(sql);
      assertThat(sandbox.query("SELECT v FROM t")).hasSize(++rows).containsOnly("OLD");
    }
  }

  @Test
  void anInsertWhoseTableChangesUnderItStartsAgain() throws Exception {
    for (String sql : List.of("ALTER TABLE t ADD COLUMNS (w INT)", "ALTER TABLE t RENAME TO u")) {
      before(
          Call.SYNC,
          0,
          () -> {
            try (Connection other = Sandbox.connect(sandbox.root)) {
              Queries.execute(other, sql);
            }
          });
      Queries.Attempt insert = () -> sandbox.execute("INSERT INTO t (v, p) VALUES ('new', 1)");
      if (sql.contains("RENAME")) {
        Queries.assertRefused(Condition.TABLE_OR_VIEW_NOT_FOUND, insert);
      } else {
        insert.run();
      }
    }
    assertThat(sandbox.query("SELECT v FROM u")).containsExactlyInAnyOrder("old", "new");
    assertThat(sandbox.root.resolve("t")).doesNotExist();
  }

  @Test
  void filteringListsOnlyThePartitionsThatPass() throws SQLException {
    sandbox.execute("INSERT INTO t SELECT 'x', id FROM range(2, 20)");
    List<String> listed = new ArrayList<>();
    sandbox.disk.watch((call, path) -> listed.add(path.getFileName().toString()));
    assertThat(sandbox.query("SELECT count(*) FROM t WHERE p = 7 OR p > 18")).containsExactly("2");
    assertThat(listed).containsOnly("p=7", "p=19");
  }

  private void beforeMove(int count, Queries.Attempt interlude) {
    before(Call.MOVE, count, interlude);
  }

  /** Runs the interlude once, after this many calls of one kind. */
  private void before(Call kind, int count, Queries.Attempt interlude) {
    AtomicInteger calls = new AtomicInteger();
    sandbox.disk.watch(
        (call, path) -> {
          if (call == kind && calls.getAndIncrement() == count) {
            sandbox.disk.stopWatching();
            assertDoesNotThrow(interlude::run);
          }
        });
  }

  @Test
  void aWriteToAnotherTableDoesNotMakeAReaderListAgain() throws Exception {
    sandbox.execute("CREATE TABLE u (v STRING) USING csv");
    List<Path> listed = new ArrayList<>();
    sandbox.disk.watch(
        (call, path) -> {
          if (call == Call.LIST && path.endsWith("t/p=1") && listed.add(path)) {
            assertDoesNotThrow(() -> sandbox.execute("INSERT INTO u VALUES ('x')"));
          }
        });
    assertThat(sandbox.query("SELECT * FROM t")).containsExactly("old|1");
    assertThat(listed).hasSize(1);
  }

  @Test
  void aCommitWhoseOutcomeIsUnknownSaysSoAndLosesNothing() throws Exception {
    assumeTrue(Postgres.URL != null, "Only a server can fail between a commit and its answer");
    Sandbox.onMetastore(
        sandbox.root,
        "CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM"
            + " pg_terminate_backend(pg_backend_pid()); PERFORM pg_sleep(5); RETURN NULL;"
            + " END';CREATE CONSTRAINT TRIGGER hang_up AFTER INSERT ON partitions INITIALLY"
            + " DEFERRED FOR EACH ROW EXECUTE FUNCTION hang_up()");
    Queries.assertRefused(Condition.COMMIT_OUTCOME_UNKNOWN, () -> sandbox.execute(OVERWRITE));
    assertThat(sandbox.query("SELECT * FROM t")).containsExactly("old|1");
  }
}
