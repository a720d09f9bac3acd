package dev.tarn.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The 99 TPC-DS queries, in Spark's dialect, give the same labels, types and rows as on Spark. */
@EnabledIfSystemProperty(named = "tpcds.scale", matches = ".+", disabledReason = "It takes minutes")
class TpcdsTest {
  @TempDir static Path folder;
  private static Connection tarn;
  private static SparkSession spark;

  @BeforeAll
  static void generateTables() throws Exception {
    tarn = Engines.tarn(folder);
    spark = Engines.spark(folder);
    Session session =
        Session.getDefaultSession()
            .withScale(Double.parseDouble(System.getProperty("tpcds.scale")));
    for (Table table : Table.getBaseTables()) {
      if (table != Table.DBGEN_VERSION) {
        load(table, session);
      }
    }
  }

  @AfterAll
  static void stop() throws SQLException {
    spark.stop();
    tarn.close();
  }

  /** Four of the queries have two parts. */
  static Stream<String> queries() {
    return IntStream.rangeClosed(1, 99)
        .boxed()
        .flatMap(
            number ->
                List.of(14, 23, 24, 39).contains(number)
                    ? Stream.of("q" + number + "a", "q" + number + "b")
                    : Stream.of("q" + number));
  }

  @ParameterizedTest
  @MethodSource("queries")
  void answersAsSparkDoes(String name) throws Exception {
    String sql;
    try (InputStream text = getClass().getResourceAsStream("/tpcds/" + name + ".sql")) {
      sql = new String(text.readAllBytes(), StandardCharsets.UTF_8);
    }
    List<List<String>> expected;
    try {
      expected = onSpark(sql);
    } catch (ArithmeticException byZero) {
      // At a small scale, a count that a query divides by can be zero.
      assertThatThrownBy(() -> onTarn(sql)).hasMessageStartingWith("[DIVIDE_BY_ZERO]");
      System.out.printf("%s: both divide by zero%n", name);
      return;
    }
    boolean sameOrder = onTarn(sql).equals(expected);
    System.out.printf(
        "%s: %d rows%s%n", name, expected.size() - 1, sameOrder ? "" : ", compared without order");
    if (!sameOrder) {
      // Rows that tie in ORDER BY may come in any order, and LIMIT may then keep other ones.
      String unlimited = sql.replaceFirst("(?i)LIMIT\\s+100\\s*$", "");
      assertThat(sorted(onTarn(unlimited))).isEqualTo(sorted(onSpark(unlimited)));
    }
  }

  private static void load(Table table, Session session) throws IOException, SQLException {
    Path text = folder.resolve(table.getName() + ".csv");
    try (Writer out = Files.newBufferedWriter(text)) {
      for (List<List<String>> rows : Results.constructResults(table, session.withTable(table))) {
        out.write(
            rows.get(0).stream()
                .map(value -> Objects.toString(value, ""))
                .collect(Collectors.joining("|", "", "\n")));
      }
    }
    String columns =
        Stream.of(table.getColumns())
            .map(column -> nameInQueries(column.getName()) + " " + type(column.getType()))
            .collect(Collectors.joining(", "));
    try (Statement statement = tarn.createStatement()) {
      statement.execute(
          "CREATE OR REPLACE TEMP VIEW generated (%s) USING csv OPTIONS (path '%s', sep '|', mode 'FAILFAST')"
              .formatted(columns, text));
      statement.execute("CREATE TABLE " + table.getName() + " AS SELECT * FROM generated");
    }
    spark
        .read()
        .parquet(folder.resolve("tarn").resolve(table.getName()).toString())
        .createOrReplaceTempView(table.getName());
  }

  private static String nameInQueries(String column) {
    return column.equals("c_last_review_date_sk") ? "c_last_review_date" : column;
  }

  private static String type(ColumnType type) {
    return switch (type.getBase()) {
      case IDENTIFIER, INTEGER -> "INT";
      case DECIMAL ->
          "DECIMAL(%d,%d)"
              .formatted(type.getPrecision().orElseThrow(), type.getScale().orElseThrow());
      case DATE -> "DATE";
      case CHAR, VARCHAR, TIME -> "STRING";
    };
  }

  /** Returns a row of labels and types, and then the query's rows. */
  private static List<List<String>> onSpark(String sql) {
    Dataset<Row> result = spark.sql(sql);
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        Stream.of(result.schema().fields())
            .map(field -> field.name() + " " + field.dataType().simpleString())
            .toList());
    result
        .collectAsList()
        .forEach(
            row ->
                rows.add(IntStream.range(0, row.size()).mapToObj(i -> text(row.get(i))).toList()));
    return rows;
  }

  private static List<List<String>> onTarn(String sql) throws SQLException {
    try (Statement statement = tarn.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      ResultSetMetaData columns = result.getMetaData();
      List<String> header = new ArrayList<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        String type = columns.getColumnTypeName(i).toLowerCase(Locale.ROOT);
        header.add(
            columns.getColumnLabel(i)
                + " "
                + (type.equals("decimal")
                    ? "decimal(%d,%d)".formatted(columns.getPrecision(i), columns.getScale(i))
                    : type));
      }
      List<List<String>> rows = new ArrayList<>(List.of(header));
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= header.size(); i++) {
          row.add(text(result.getObject(i)));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  /** The last digits of a DOUBLE depend on the order in which rows were summed. */
  private static String text(Object value) {
    return value instanceof Double number && Double.isFinite(number)
        ? new BigDecimal(number).round(new MathContext(11)).stripTrailingZeros().toString()
        : String.valueOf(value);
  }

  private static List<String> sorted(List<List<String>> rows) {
    return rows.stream().map(Object::toString).sorted().toList();
  }
}
