package dev.tarn.calcite;

import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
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
          "CREATE TABLE shop.sales PARTITIONED BY (region) AS SELECT * FROM VALUES (1.50, 1), (2.25, 1), (4.00, 2) AS v(amount, region)",
          "CREATE VIEW large AS SELECT amount FROM shop.sales WHERE amount > 2",
          "CREATE TABLE kinds AS SELECT 1Y AS t, 2.5F AS f, 'é' AS s, X'01' AS b, DATE '2020-01-02' AS d, TIMESTAMP_NTZ '2020-01-02 03:04:05' AS ts, array(1, 2) AS a, map('k', 3) AS m, named_struct('x', 4) AS r");
    }
  }

  @Test
  void joinsATarnTableToAnotherSchema() throws Exception {
    try (Connection calcite = calcite("")) {
      assertThat(
              query(
                  calcite,
                  "SELECT r.name, sum(s.amount) FROM tarn.shop.sales s JOIN reference.regions r ON s.region = r.id GROUP BY r.name ORDER BY 1"))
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
