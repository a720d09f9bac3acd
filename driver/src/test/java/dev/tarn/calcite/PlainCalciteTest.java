package dev.tarn.calcite;

import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.testing.Queries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tarn's tables in a connection of Calcite's own driver. */
public class PlainCalciteTest {
  @TempDir Path folder;

  /** A row of the other schema. */
  public static final class Region {
    public final int id;
    public final String name;

    Region(int id, String name) {
      this.id = id;
      this.name = name;
    }
  }

  /** A schema of Java objects. */
  public static final class Reference {
    public final Region[] regions = {new Region(1, "north"), new Region(2, "south")};
  }

  @BeforeEach
  void createTables() throws SQLException {
    try (Connection tarn = tarn()) {
      execute(
          tarn,
          "CREATE DATABASE shop",
          "CREATE TABLE shop.sales PARTITIONED BY (region) AS SELECT * FROM VALUES (1.50, 1),"
              + " (2.25, 1), (4.00, 2) AS v(amount, region)",
          "CREATE VIEW large AS SELECT amount FROM shop.sales WHERE amount > 2",
          "CREATE TABLE kinds AS SELECT 1Y AS t, 2.5F AS f, 'é' AS s, X'01' AS b, DATE '2020-01-02'"
              + " AS d, TIMESTAMP_NTZ '2020-01-02 03:04:05' AS ts, array(1, 2) AS a, map('k', 3) AS"
              + " m, named_struct('x', 4) AS r");
    }
  }

  @Test
  void joinsATarnTableToAnotherSchema() throws Exception {
    try (Connection calcite = calcite("")) {
      assertThat(
              query(
                  calcite,
                  "SELECT r.name, sum(s.amount) FROM tarn.shop.sales s JOIN reference.regions r ON"
                      + " s.region = r.id GROUP BY r.name ORDER BY 1"))
          .containsExactly("north|3.75", "south|4.00");
    }
  }

  @Test
  void readsViewsAndEachKindOfValue() throws Exception {
    try (Connection calcite = calcite("")) {
      assertThat(query(calcite, "SELECT count(*) FROM tarn.`large`")).containsExactly("2");
      assertThat(query(calcite, "SELECT t, f, s, b, d, ts, a[2], m['k'], k.r.x FROM kinds k"))
          .containsExactly("1|2.5|é|01|2020-01-02|2020-01-02 03:04:05.000|2|3|4");
    }
  }

  @Test
  void runsSparkDdlThroughTheParserFactory() throws Exception {
    try (Connection calcite = calcite(";parserFactory=" + TarnParserFactory.class.getName());
        Connection tarn = tarn()) {
      execute(
          calcite,
          "CREATE TABLE made USING json AS SELECT 7 AS n",
          "ALTER TABLE made ADD COLUMNS (note STRING)");
      assertThat(query(calcite, "SELECT * FROM made")).containsExactly("7|null");
      assertThat(query(tarn, "SELECT * FROM made")).containsExactly("7|null");
    }
  }

  @Test
  void readsOnlyThePartitionsThatPass() throws Exception {
    Files.writeString(
        folder.resolve("warehouse/shop.db/sales/region=2/damaged.parquet"), "not Parquet");
    try (Connection calcite = calcite("");
        PreparedStatement prepared =
            calcite.prepareStatement("SELECT sum(amount) FROM tarn.shop.sales WHERE region = ?")) {
      for (String filter :
          List.of(
              "region = 1",
              "2 > region AND amount > 0",
              "region IN (1, 3)",
              "region IS NULL OR region <= 1")) {
        assertThat(query(calcite, "SELECT sum(amount) FROM tarn.shop.sales WHERE " + filter))
            .containsExactly("3.75");
      }
      prepared.setInt(1, 1);
      assertThat(Queries.rows(prepared.executeQuery())).containsExactly("3.75");
      assertThatThrownBy(() -> query(calcite, "SELECT sum(amount) FROM tarn.shop.sales"))
          .hasStackTraceContaining("damaged.parquet");
    }
  }

  @Test
  void insertsByTarnsRulesInOneCommit() throws Exception {
    try (Connection calcite = calcite("");
        Connection tarn = tarn();
        Statement statement = calcite.createStatement()) {
      execute(
          tarn,
          "CREATE TABLE t (n BIGINT GENERATED ALWAYS AS IDENTITY, name VARCHAR(5) NOT NULL, note"
              + " STRING DEFAULT 'none', p DATE) PARTITIONED BY (p)",
          "CREATE TABLE single (i INT)");
      assertThat(
              statement.executeUpdate(
                  "INSERT INTO t (name, p) SELECT name, DATE '2024-01-02' FROM reference.regions"))
          .isEqualTo(2);
      assertThatThrownBy(
              () -> statement.execute("INSERT INTO t (name) VALUES ('east'), ('far too long')"))
          .hasStackTraceContaining("EXCEED_LIMIT_LENGTH");
      assertThat(query(tarn, "SELECT * FROM t ORDER BY n"))
          .containsExactly("1|north|none|2024-01-02", "2|south|none|2024-01-02");
      assertThat(
              query(
                  calcite, "SELECT count(*) FROM t WHERE p = DATE '2024-01-02' AND name = 'north'"))
          .containsExactly("1");
      execute(
          calcite,
          "INSERT INTO single VALUES (1), (2)",
          "INSERT INTO single SELECT * FROM single",
          "INSERT INTO kinds (t, f, s, b, d, ts, a) SELECT t, f, s, b, d, ts, a FROM kinds");
      assertThat(query(calcite, "SELECT * FROM single"))
          .containsExactlyInAnyOrder("1", "2", "1", "2");
      assertThat(query(tarn, "SELECT DISTINCT t, f, s, b, d, ts, a FROM kinds")).hasSize(1);
    }
  }

  @Test
  void readsSparkSqlAsATable() throws Exception {
    try (Connection calcite = calcite("")) {
      assertThat(
              query(
                  calcite,
                  "SELECT a.n, b.n FROM TABLE(spark_sql('SELECT 1 AS n')) a,"
                      + " TABLE(spark_sql('SELECT 2 AS n')) b"))
          .containsExactly("1|2");
      assertThatThrownBy(() -> query(calcite, "SELECT * FROM TABLE(spark_sql('DROP TABLE kinds'))"))
          .hasStackTraceContaining("writes nothing");
    }
  }

  @Test
  void refusesAnUnknownOperand() {
    assertThatThrownBy(
            () -> new TarnSchemaFactory().create(null, "tarn", Map.of("wherehouse", "x")))
        .hasMessageContaining("`wherehouse`");
  }

  private Connection tarn() throws SQLException {
    return DriverManager.getConnection("jdbc:tarn:" + folder.resolve("warehouse"));
  }

  private Connection calcite(String properties) throws IOException, SQLException {
    Path model =
        Files.writeString(
            folder.resolve("model.json"),
            """
            {"version": "1.0", "defaultSchema": "tarn", "schemas": [
              {"name": "tarn", "type": "custom", "factory": "dev.tarn.calcite.TarnSchemaFactory",
               "operand": {"warehouse": "warehouse"}},
              {"name": "reference", "type": "custom",
               "factory": "org.apache.calcite.adapter.java.ReflectiveSchema$Factory",
               "operand": {"class": "dev.tarn.calcite.PlainCalciteTest$Reference"}}]}
            """);
    return DriverManager.getConnection("jdbc:calcite:lex=JAVA;model=" + model + properties);
  }
}
