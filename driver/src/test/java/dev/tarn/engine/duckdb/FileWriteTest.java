package dev.tarn.engine.duckdb;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files that a write makes, both by DuckDB's COPY and by a Java writer. */
class FileWriteTest extends EngineTest {
  @ParameterizedTest
  @ValueSource(strings = {"parquet", "json"})
  void eachPartitionGetsOneFile(String format) throws IOException, SQLException {
    execute(
        connection,
        "CREATE TABLE t USING "
            + format
            + " PARTITIONED BY (p) AS SELECT id, id % 150 AS p FROM range(30000)");

    assertThat(dataFiles("t")).hasSize(150);
    assertThat(query(connection, "SELECT count(*), count_if(id % 150 = p) FROM t"))
        .containsExactly("30000|30000");
  }

  @Test
  void thousandsOfPartitionsGetOneFileEachAndOneWarning(@TempDir Path source)
      throws IOException, SQLException {
    int count = FileCopy.MOST_FILES_AT_ONCE + 1;
    Files.write(
        source.resolve("ids.csv"),
        IntStream.range(0, 3 * count).mapToObj(i -> i + (i < 2 * count ? ",1" : ",x")).toList());
    execute(connection, "CREATE TABLE ids (id INT, n INT) USING csv LOCATION '" + source + "'");

    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE t USING parquet PARTITIONED BY (p) AS SELECT id, n, array(struct(timestamp_seconds(id) AS at)) AS times, id % "
              + count
              + " AS p FROM ids");
      assertThat((Throwable) statement.getWarnings()).hasMessageContaining(String.valueOf(count));
      assertThat((Throwable) statement.getWarnings().getNextWarning()).isNull();
    }

    assertThat(dataFiles("t")).hasSize(count);
    assertThat(
            query(
                connection,
                "SELECT count(*), count_if(unix_seconds(times[0].at) % " + count + " = p) FROM t"))
        .containsExactly(3 * count + "|" + 3 * count);
  }

  @Test
  void thousandsOfPartitionsSkipNoIdentity() throws SQLException {
    int count = FileCopy.MOST_FILES_AT_ONCE + 1;
    execute(
        connection,
        "CREATE TABLE t (id BIGINT GENERATED ALWAYS AS IDENTITY, p BIGINT) USING parquet PARTITIONED BY (p)",
        "INSERT INTO t (p) SELECT id FROM range(" + count + ")",
        "INSERT INTO t (p) SELECT id FROM range(0)");

    assertThat(query(connection, "SELECT min(id), max(id), count(DISTINCT id) FROM t"))
        .containsExactly("1|" + count + "|" + count);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "json PARTITIONED BY (p)"})
  void sortedRowsStaySortedInEachFile(String layout) throws SQLException {
    execute(
        connection,
        "CREATE TABLE t USING "
            + layout
            + " AS SELECT id, id % 2 AS p FROM range(700000) ORDER BY id DESC");

    List<Long> ids =
        query(connection, "SELECT id FROM t WHERE p = 1").stream().map(Long::valueOf).toList();
    assertThat(ids).hasSize(350_000);
    assertThat(IntStream.range(1, ids.size()).filter(i -> ids.get(i) > ids.get(i - 1)).count())
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void bucketsHoldTheirOwnRowsInOrder(String format) throws IOException, SQLException {
    execute(
        connection,
        "CREATE TABLE t USING "
            + format
            + " CLUSTERED BY (k) SORTED BY (v) INTO 3 BUCKETS AS SELECT concat('key', id) AS k, -id AS v FROM range(60)");

    assertThat(dataFiles("t"))
        .hasSize(3)
        .allSatisfy(
            file -> {
              Matcher name =
                  Pattern.compile("part-00000-[-0-9a-f]{36}_0000(\\d)\\.c000\\.\\w+\\." + format)
                      .matcher(file.getFileName().toString());
              assertThat(name.matches()).as(file.toString()).isTrue();
              assertThat(query(connection, "SELECT k, v FROM " + format + ".`" + file + "`"))
                  .isEqualTo(
                      query(
                          connection,
                          "SELECT k, v FROM t WHERE pmod(hash(k), 3) = "
                              + name.group(1)
                              + " ORDER BY v"));
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "json"})
  void tooManyPartitionsAreRefusedBeforeAnyIsAdded(String format) throws IOException, SQLException {
    execute(
        connection,
        "SET tarn.write.maxPartitions = 5",
        "CREATE TABLE t (id BIGINT, p BIGINT) USING " + format + " PARTITIONED BY (p)");

    assertRefused(
        Condition.LIMIT_EXCEEDED,
        () -> execute(connection, "INSERT INTO t SELECT id, id FROM range(6)"));
    assertThat(dataFiles("t")).isEmpty();
    execute(connection, "INSERT INTO t SELECT id, id FROM range(5)");
    assertThat(dataFiles("t")).hasSize(5);
  }
}
