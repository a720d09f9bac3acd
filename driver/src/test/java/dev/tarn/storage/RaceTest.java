package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.testing.Postgres;
import dev.tarn.testing.Queries;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Statements that run at once, in threads, class loaders and processes. */
class RaceTest {
  private static final int THREADS = 4;
  private Sandbox sandbox;

  interface Racer {
    void run(Connection connection, int number) throws Exception;
  }

  @BeforeEach
  void open(@TempDir Path folder) throws Exception {
    sandbox = new Sandbox(folder);
  }

  @AfterEach
  void close() throws Exception {
    sandbox.assertNothingLeftOver();
    sandbox.close();
  }

  @Test
  void appendsAllLandWithDistinctIdentities() throws Exception {
    sandbox.execute(
        "CREATE TABLE t (id BIGINT GENERATED ALWAYS AS IDENTITY, p BIGINT) USING parquet PARTITIONED BY (p)");
    race(
        (connection, number) -> {
          for (int i = 0; i < 5; i++) {
            Queries.execute(connection, "INSERT INTO t (p) SELECT id % 3 FROM range(50)");
          }
        });
    assertThat(sandbox.query("SELECT count(*), count(DISTINCT id) FROM t"))
        .containsExactly("1000|1000");
  }

  @Test
  void oneOfSeveralCreatesWins() throws Exception {
    List<String> winners = new CopyOnWriteArrayList<>();
    race(
        (connection, number) -> {
          if (attempt(
              connection, "CREATE TABLE t USING csv AS SELECT " + number + " AS n", "42P07")) {
            winners.add(String.valueOf(number));
          }
        });
    assertThat(sandbox.query("SELECT * FROM t")).hasSize(1).isEqualTo(winners);
  }

  @Test
  void noAddedColumnIsLost() throws Exception {
    sandbox.execute("CREATE TABLE t (first INT) USING parquet");
    race(
        (connection, number) -> {
          for (int i = 0; i < 10; i++) {
            Queries.execute(
                connection, "ALTER TABLE t ADD COLUMNS (c" + number + "_" + i + " INT)");
          }
        });
    assertThat(sandbox.warehouse.table(new TableName("default", "t")).orElseThrow().columns())
        .hasSize(41)
        .extracting(ColumnDefinition::id)
        .doesNotHaveDuplicates();
  }

  @Test
  void insertsThatRaceRenamesLandWholeOrFailCleanly() throws Exception {
    sandbox.execute("CREATE TABLE t (n BIGINT, p BIGINT) USING csv PARTITIONED BY (p)");
    AtomicInteger landed = new AtomicInteger();
    race(
        (connection, number) -> {
          for (int i = 0; i < 8; i++) {
            if (number == 0) {
              Queries.execute(
                  connection, "ALTER TABLE t RENAME TO u", "ALTER TABLE u RENAME TO t", "SELECT 1");
            } else if (attempt(
                connection, "INSERT INTO t SELECT id, id FROM range(3)", "40001", "42P01")) {
              landed.incrementAndGet();
            }
          }
        });
    assertThat(sandbox.query("SELECT count(*) FROM t"))
        .containsExactly(String.valueOf(3 * landed.get()));
  }

  @Test
  void queriesSeeOneOverwriteOrAnother() throws Exception {
    for (String format : List.of("parquet", "json")) {
      sandbox.execute(
          "CREATE OR REPLACE TABLE t USING "
              + format
              + " PARTITIONED BY (p) AS SELECT -1 AS n, id AS p FROM range(6)");
      CountDownLatch writers = new CountDownLatch(2);
      race(
          (connection, number) -> {
            if (number < 2) {
              try {
                for (int i = 0; i < 6; i++) {
                  Queries.execute(
                      connection,
                      "INSERT OVERWRITE t SELECT " + (100 * number + i) + ", id FROM range(6)");
                }
              } finally {
                writers.countDown();
              }
            }
            while (writers.getCount() > 0) {
              try {
                assertThat(
                        Queries.query(
                            connection,
                            "SELECT count(*), count(DISTINCT n) FROM (TABLE t UNION ALL TABLE t)"))
                    .containsExactly("12|1");
              } catch (SQLException e) {
                assertThat(e.getSQLState()).as(e.getMessage()).isEqualTo("40001");
              }
            }
          });
    }
  }

  @Test
  void classLoadersAndProcessesLoseNoCommit() throws Exception {
    sandbox.execute("CREATE TABLE t (id BIGINT GENERATED ALWAYS AS IDENTITY) USING csv");
    Process process = ChildProcess.start(Appender.class, sandbox.root.toString());
    assertThat(process.inputReader().readLine()).isEqualTo("ready");
    race(
        (connection, number) -> {
          if (number < 2) {
            try (URLClassLoader loader =
                new URLClassLoader(classPath(), ClassLoader.getPlatformClassLoader())) {
              loader
                  .loadClass(Appender.class.getName())
                  .getMethod("append", Path.class)
                  .invoke(null, sandbox.root);
            }
          } else if (number == 2) {
            Appender.append(sandbox.root);
          }
        });
    process.getOutputStream().close();
    int byProcess = Integer.parseInt(process.inputReader().readLine());
    assertThat(process.waitFor()).isZero();
    int total = 3 * Appender.ROWS + byProcess;
    assertThat(sandbox.query("SELECT count(*), count(DISTINCT id), max(id) + 1 FROM t"))
        .containsExactly(total + "|" + total + "|" + total);
    if (Postgres.URL == null) {
      assertThat(Sandbox.onMetastore(sandbox.root, "PRAGMA integrity_check")).containsExactly("ok");
    }
  }

  private static URL[] classPath() throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    return urls.toArray(URL[]::new);
  }

  private static boolean attempt(Connection connection, String sql, String... allowedStates) {
    try {
      Queries.execute(connection, sql);
      return true;
    } catch (SQLException e) {
      assertThat(e.getSQLState()).as(e.getMessage()).isIn(List.of(allowedStates));
      return false;
    }
  }

  private void race(Racer racer) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    CyclicBarrier start = new CyclicBarrier(THREADS);
    try {
      List<Callable<Integer>> racers =
          IntStream.range(0, THREADS)
              .<Callable<Integer>>mapToObj(
                  number ->
                      () -> {
                        try (Connection connection = Sandbox.connect(sandbox.root)) {
                          start.await();
                          racer.run(connection, number);
                        }
                        return number;
                      })
              .toList();
      for (Future<Integer> result : pool.invokeAll(racers)) {
        result.get();
      }
    } finally {
      pool.shutdownNow();
    }
  }
}
