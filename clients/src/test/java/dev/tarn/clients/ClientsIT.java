package dev.tarn.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Properties;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.JdbcTemplate;
import schemacrawler.schema.Catalog;
import schemacrawler.schema.Table;
import schemacrawler.schemacrawler.LimitOptionsBuilder;
import schemacrawler.schemacrawler.LoadOptionsBuilder;
import schemacrawler.schemacrawler.SchemaCrawlerOptionsBuilder;
import schemacrawler.schemacrawler.SchemaInfoLevelBuilder;
import schemacrawler.tools.utility.SchemaCrawlerUtility;
import sqlline.SqlLine;
import us.fatehi.utility.datasource.DatabaseConnectionSources;
import us.fatehi.utility.datasource.MultiUseUserCredentials;

/** Other people's tools, on one class path with the self-contained jar. */
@ParameterizedClass(name = "remote: {0}")
@ValueSource(booleans = {false, true})
class ClientsIT {
  @Parameter boolean remote;
  @TempDir Path folder;
  private ServerProcess server;
  private String url;

  @BeforeEach
  void createTables() throws Exception {
    server = remote ? new ServerProcess(folder) : null;
    url = remote ? server.url() : "jdbc:tarn:" + folder.resolve("embedded");
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE orders (id BIGINT COMMENT 'the key', item STRING, price DECIMAL(9,2), day DATE) USING parquet PARTITIONED BY (day) COMMENT 'all orders'");
      statement.execute(
          "INSERT INTO orders VALUES (1, 'tea', 2.5, DATE '2024-01-01'), (2, 'cake', NULL, DATE '2024-01-02')");
      statement.execute(
          "CREATE VIEW baskets AS SELECT day, collect_list(item) AS items FROM orders GROUP BY day");
    }
  }

  @AfterEach
  void stopServer() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void sqllineListsAndQueries() throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("script.sql"),
            "!tables\n!columns orders\n!primarykeys orders\n!typeinfo\nINSERT INTO orders VALUES (3, 'jam', 1, NULL);\nSELECT items FROM baskets;\n");
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    SqlLine sqlline = new SqlLine();
    sqlline.setOutputStream(output);
    sqlline.setErrorStream(output);
    String[] arguments = {
      "-u",
      url,
      "-n",
      "me",
      "-p",
      "x",
      "--outputformat=csv",
      "--historyfile=" + folder.resolve("history"),
      "--run=" + script
    };
    SqlLine.Status status = sqlline.begin(arguments, new ByteArrayInputStream(new byte[0]), false);
    assertThat(output.toString(StandardCharsets.UTF_8))
        .contains("'orders','TABLE','all orders'", "'the key'", "1 row affected", "'[\"jam\"]'")
        .doesNotContain("Error");
    assertThat(status).isEqualTo(SqlLine.Status.OK);
  }

  @Test
  void schemaCrawlerReadsAllAtItsFullestLevel() throws Exception {
    try (var source =
        DatabaseConnectionSources.newDatabaseConnectionSource(
            url, new MultiUseUserCredentials("me", "x"))) {
      Catalog catalog =
          SchemaCrawlerUtility.getCatalog(
              source,
              SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
                  .withLimitOptions(
                      LimitOptionsBuilder.builder()
                          .includeAllRoutines()
                          .includeAllSequences()
                          .includeAllSynonyms()
                          .toOptions())
                  .withLoadOptions(
                      LoadOptionsBuilder.builder()
                          .withSchemaInfoLevel(SchemaInfoLevelBuilder.maximum())
                          .toOptions()));
      assertThat(catalog.getTables())
          .extracting(Table::getName)
          .containsExactlyInAnyOrder("orders", "baskets");
      Table orders =
          catalog.getTables().stream()
              .filter(table -> table.getName().equals("orders"))
              .findFirst()
              .orElseThrow();
      assertThat(orders.getColumns())
          .map(
              column ->
                  column.getName()
                      + " "
                      + column.getColumnDataType().getName()
                      + " "
                      + column.getRemarks())
          .containsExactly("id BIGINT the key", "item STRING ", "price DECIMAL ", "day DATE ");
    }
  }

  @Test
  void springWorksOverAHikariPool() {
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(url);
      pool.setMaximumPoolSize(2);
      JdbcTemplate jdbc = new JdbcTemplate(pool);
      LocalDate day = LocalDate.of(2024, 2, 29);
      assertThat(
              jdbc.batchUpdate(
                  "INSERT INTO orders VALUES (?, ?, ?, ?)",
                  List.of(
                      new Object[] {3, null, null, day},
                      new Object[] {4, "it's", new BigDecimal("0.5"), day})))
          .containsExactly(1, 1);
      assertThat(
              jdbc.queryForObject(
                  "SELECT max(day) FROM orders WHERE item = ?", LocalDate.class, "it's"))
          .isEqualTo(day);
      assertThatThrownBy(() -> jdbc.queryForList("SELECT * FROM absent"))
          .isInstanceOf(BadSqlGrammarException.class);
      assertThat(jdbc.queryForMap("SELECT count(*) AS n, sum(price) AS total FROM orders"))
          .containsEntry("n", 4L)
          .containsEntry("total", new BigDecimal("3.00"));
    }
  }

  @Test
  void sparkReadsAndWritesATable() {
    Properties properties = new Properties();
    properties.put("spark.sql.ansi.doubleQuotedIdentifiers", "true");
    SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "ERROR")
            .config("spark.driver.host", "localhost")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.sql.warehouse.dir", folder.resolve("spark").toString())
            .getOrCreate();
    try {
      Dataset<Row> orders = spark.read().jdbc(url, "orders", properties);
      assertThat(orders.where("day < DATE '2024-01-02' AND item LIKE 't%'").collectAsList())
          .map(Row::toString)
          .containsExactly("[1,tea,2.50,2024-01-01]");
      spark
          .sql(
              "SELECT id + 10 AS id, 'bun' AS item, 1.25 AS price, DATE '2024-03-01' AS day FROM range(1500)")
          .write()
          .mode("append")
          .jdbc(url, "orders", properties);
      assertThat(orders.selectExpr("count(*)", "sum(price)").first()).hasToString("[1502,1877.50]");
      spark
          .sql("SELECT 1 AS i, 'new' AS s")
          .write()
          .option("createTableColumnTypes", "s VARCHAR(9)")
          .option("createTableOptions", "USING parquet")
          .jdbc(url, "made", properties);
      assertThat(spark.read().jdbc(url, "made", properties).first()).hasToString("[1,new]");
    } finally {
      spark.stop();
    }
  }

  @Test
  void anotherCalciteKeepsWorking() throws SQLException {
    try (Connection calcite = DriverManager.getConnection("jdbc:calcite:");
        ResultSet one = calcite.createStatement().executeQuery("VALUES 1")) {
      assertThat(calcite.getMetaData().getDatabaseProductVersion()).isEqualTo("1.36.0");
      assertThat(one.next()).isTrue();
    }
  }
}
