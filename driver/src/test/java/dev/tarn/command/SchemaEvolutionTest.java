package dev.tarn.command;

import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Applies seeded sequences of schema changes and writes to a table and to a model of it. */
class SchemaEvolutionTest {
  private static final int SEEDS = Integer.getInteger("tarn.evolution.seeds", 2);
  private static final int STEPS = 40;

  /** Few names, so that dropped and renamed ones soon come back. */
  private static final List<String> NAMES = List.of("a", "b", "c", "d", "e");

  /** Each type with those to which it widens. */
  private static final Map<String, List<String>> WIDER =
      new TreeMap<>(
          Map.of(
              "TINYINT", List.of("SMALLINT", "INT", "BIGINT", "DOUBLE"),
              "SMALLINT", List.of("INT", "BIGINT", "DECIMAL(12,2)"),
              "INT", List.of("BIGINT", "DOUBLE", "DECIMAL(12,2)"),
              "BIGINT", List.of("DECIMAL(30,4)"),
              "FLOAT", List.of("DOUBLE"),
              "DOUBLE", List.of(),
              "DECIMAL(12,2)", List.of("DECIMAL(30,4)"),
              "DECIMAL(30,4)", List.of(),
              "VARCHAR(3)", List.of("STRING"),
              "STRING", List.of()));

  @TempDir Path warehouse;
  @TempDir Path files;

  private final List<ModelColumn> columns = new ArrayList<>();
  private final List<String> history = new ArrayList<>();
  private int rowCount;
  private Random random;
  private Connection connection;

  /** A column and its value in each row. */
  private record ModelColumn(String name, String type, List<Integer> values) {
    String text(int row) {
      Integer value = values.get(row);
      return value == null
          ? "null"
          : value
              + switch (type) {
                case "FLOAT", "DOUBLE" -> ".0";
                case "DECIMAL(12,2)" -> ".00";
                case "DECIMAL(30,4)" -> ".0000";
                default -> "";
              };
    }
  }

  static Stream<Arguments> runs() {
    List<String> formats =
        List.of(
            "USING parquet",
            "USING orc",
            "USING json",
            "USING csv",
            "STORED AS TEXTFILE",
            "STORED AS PARQUET",
            "STORED AS ORC",
            "STORED AS AVRO");
    return IntStream.range(0, SEEDS * formats.size())
        .mapToObj(seed -> Arguments.of(formats.get(seed % formats.size()), seed));
  }

  @ParameterizedTest
  @MethodSource("runs")
  void agreesWithTheModel(String format, int seed) throws SQLException {
    random = new Random(seed);
    connection = DriverManager.getConnection("jdbc:tarn:" + warehouse);
    try {
      columns.add(new ModelColumn("a", "TINYINT", new ArrayList<>()));
      run(
          "CREATE TABLE t (a TINYINT) "
              + format
              + " LOCATION '"
              + files
              + "' TBLPROPERTIES ('tarn.columnMapping' = 'true')");
      for (int step = 0; step < STEPS; step++) {
        step();
        compare();
      }
    } finally {
      connection.close();
    }
  }

  private void step() throws SQLException {
    int index = random.nextInt(columns.size());
    List<String> free =
        NAMES.stream()
            .filter(name -> columns.stream().noneMatch(column -> column.name.equals(name)))
            .toList();
    switch (random.nextInt(12)) {
      case 0, 1, 2 -> add(free);
      case 3 -> drop(index);
      case 4 -> rename(index, free);
      case 5, 6 -> widen(index);
      case 7 -> moveFirst(index);
      case 8 -> reconnectAndRecreate();
      default -> insert();
    }
  }

  private void add(List<String> free) throws SQLException {
    if (!free.isEmpty()) {
      Integer older = random.nextInt(3) == 0 ? random.nextInt(100) : null;
      ModelColumn column =
          new ModelColumn(
              pick(free),
              pick(List.copyOf(WIDER.keySet())),
              new ArrayList<>(Collections.nCopies(rowCount, older)));
      int at = random.nextInt(columns.size() + 1);
      run(
          "ALTER TABLE t ADD COLUMN "
              + column.name
              + " "
              + column.type
              + (older == null ? "" : " DEFAULT " + older)
              + (at == 0 ? " FIRST" : " AFTER " + columns.get(at - 1).name));
      if (older != null && random.nextBoolean()) {
        run("ALTER TABLE t ALTER COLUMN " + column.name + " DROP DEFAULT");
      }
      columns.add(at, column);
    }
  }

  private void drop(int index) throws SQLException {
    if (columns.size() > 1) {
      run("ALTER TABLE t DROP COLUMN " + columns.remove(index).name);
    }
  }

  private void rename(int index, List<String> free) throws SQLException {
    if (!free.isEmpty()) {
      ModelColumn old = columns.get(index);
      columns.set(index, new ModelColumn(pick(free), old.type, old.values));
      run("ALTER TABLE t RENAME COLUMN " + old.name + " TO " + columns.get(index).name);
    }
  }

  private void widen(int index) throws SQLException {
    ModelColumn old = columns.get(index);
    if (!WIDER.get(old.type).isEmpty()) {
      columns.set(index, new ModelColumn(old.name, pick(WIDER.get(old.type)), old.values));
      run("ALTER TABLE t ALTER COLUMN " + old.name + " TYPE " + columns.get(index).type);
    }
  }

  private void moveFirst(int index) throws SQLException {
    columns.add(0, columns.remove(index));
    run("ALTER TABLE t ALTER COLUMN " + columns.get(0).name + " FIRST");
  }

  private void reconnectAndRecreate() throws SQLException {
    connection.close();
    connection = DriverManager.getConnection("jdbc:tarn:" + warehouse);
    if (random.nextBoolean()) {
      String create = query(connection, "SHOW CREATE TABLE t").get(0);
      run("DROP TABLE t");
      run(create);
    }
  }

  private void insert() throws SQLException {
    // A CSV row of nothing but NULL is an empty line, which is no row.
    ModelColumn filled = pick(columns);
    columns.forEach(
        column ->
            column.values.add(
                !column.equals(filled) && random.nextInt(4) == 0 ? null : random.nextInt(100)));
    run(
        columns.stream()
            .map(column -> String.valueOf(column.values.get(rowCount)))
            .collect(joining(", ", "INSERT INTO t VALUES (", ")")));
    rowCount++;
  }

  private void compare() throws SQLException {
    List<String> expected =
        IntStream.range(0, rowCount)
            .mapToObj(row -> columns.stream().map(column -> column.text(row)).collect(joining("|")))
            .toList();
    assertThat(query(connection, "SHOW COLUMNS IN t"))
        .as(String.join(";\n", history))
        .isEqualTo(columns.stream().map(ModelColumn::name).toList());
    assertThat(query(connection, "SELECT * FROM t"))
        .as(String.join(";\n", history))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private void run(String sql) throws SQLException {
    history.add(sql);
    execute(connection, sql);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
