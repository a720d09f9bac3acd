package dev.tarn.cli;

import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.testing.Queries;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A catalog with a random history gives the same answers after a dump and a restore. */
class DumpRoundTripTest {
  private static final List<String> STORAGE =
      List.of(
          "USING parquet",
          "USING orc",
          "USING json",
          "USING csv OPTIONS (lineSep '\\r\\n', header true)",
          "USING csv OPTIONS (sep '\\t', nullValue '\\\\N')",
          "STORED AS TEXTFILE",
          "STORED AS AVRO");
  private static final List<String> QUERIES =
      List.of(
          "SELECT * FROM %s",
          "SELECT *, 'a\r\nb;' AS text, \"word\" AS word FROM %s",
          "SELECT x.*, 1 AS one FROM %s x -- remark\nWHERE true");
  private static final List<String> MODES =
      List.of("", "WITH SCHEMA EVOLUTION", "WITH SCHEMA TYPE EVOLUTION");
  private static final int TABLES = 6;
  private static final int CHANGES = 12;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void everyTableAndViewReadsAlike(long seed, @TempDir Path folder) throws Exception {
    Random random = new Random(seed);
    try (Connection original =
        DriverManager.getConnection("jdbc:tarn:" + folder.resolve("original"))) {
      for (int i = 0; i < TABLES; i++) {
        makeHistory(original, "t" + i, random);
      }
      Path script =
          Files.writeString(
              folder.resolve("dump.sql"),
              tarn("dump", "-w", folder.resolve("original").toString()));
      tarn("sql", "-w", folder.resolve("copy").toString(), "-f", script.toString());
      try (Connection copy = DriverManager.getConnection("jdbc:tarn:" + folder.resolve("copy"))) {
        assertThat(contents(copy)).hasSizeGreaterThan(TABLES).isEqualTo(contents(original));
      }
    }
  }

  private static void makeHistory(Connection connection, String table, Random random)
      throws SQLException {
    List<String> columns = new ArrayList<>(List.of("a", "b"));
    execute(
        connection,
        "CREATE TABLE %s (a INT COMMENT 'it\\'s\\r\\n', b INT, p STRING) %s PARTITIONED BY (p)"
            .formatted(table, pick(STORAGE, random)));
    for (int step = 0; step < CHANGES; step++) {
      String column = pick(columns, random);
      String alter = "ALTER TABLE " + table;
      execute(
          connection,
          switch (random.nextInt(7)) {
            case 0 -> alter + " ALTER COLUMN " + column + " FIRST";
            case 1 -> alter + " ALTER COLUMN " + column + " TYPE BIGINT";
            case 2 -> {
              columns.add("c" + step);
              yield alter + " ADD COLUMNS (c" + step + " INT DEFAULT " + step + ")";
            }
            case 3 -> {
              columns.set(columns.indexOf(column), "r" + step);
              yield alter + " RENAME COLUMN " + column + " TO r" + step;
            }
            case 4, 5 ->
                "CREATE VIEW %s_v%d %s AS %s"
                    .formatted(
                        table, step, pick(MODES, random), pick(QUERIES, random).formatted(table));
            default ->
                "INSERT INTO %s VALUES (%s, %s)"
                    .formatted(
                        table,
                        random
                            .ints(columns.size(), 0, 1000)
                            .mapToObj(String::valueOf)
                            .collect(Collectors.joining(", ")),
                        pick(List.of("NULL", "'a/b'", "'x\\ry'", "'é %41'"), random));
          });
    }
  }

  /** A view whose columns are gone cannot be read, and is not restored. */
  private static Map<String, List<List<String>>> contents(Connection connection)
      throws SQLException {
    Map<String, List<List<String>>> contents = new TreeMap<>();
    for (String name :
        Queries.rows(
            connection.getMetaData().getTables(null, "default", "%", null), "TABLE_NAME")) {
      try {
        contents.put(
            name,
            List.of(
                query(connection, "SELECT * FROM " + name + " ORDER BY ALL"),
                query(connection, "DESCRIBE QUERY SELECT * FROM " + name)));
      } catch (SQLException e) {
        assertThat(e.getMessage()).startsWith("[INCOMPATIBLE_VIEW_SCHEMA_CHANGE]");
      }
    }
    return contents;
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String tarn(String... arguments) {
    StringWriter output = new StringWriter();
    int status = Main.run(new PrintWriter(output), new PrintWriter(output), arguments);
    assertThat(status).as(output.toString()).isZero();
    return output.toString();
  }
}
