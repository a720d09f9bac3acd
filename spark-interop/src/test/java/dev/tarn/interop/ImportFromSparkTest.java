package dev.tarn.interop;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** {@code tarn import} reads a real Thrift server, and every table then reads the same in both. */
@EnabledIfEnvironmentVariable(named = "SPARK_HOME", matches = ".+")
class ImportFromSparkTest {
  private static final List<String> FORMATS =
      List.of(
          "USING parquet",
          "USING orc",
          "USING json",
          "USING csv OPTIONS (header true, sep ';')",
          "STORED AS PARQUET",
          "STORED AS ORC",
          "STORED AS AVRO",
          "STORED AS TEXTFILE");

  @TempDir Path folder;

  @Test
  void everyTableAndViewReadsTheSame() throws Exception {
    try (ThriftServer server = new ThriftServer(folder);
        Connection spark = server.connect()) {
      List<String> names = createTables(spark);
      String report = runImport(server.url());
      assertThat(report.lines().filter(line -> line.startsWith("Skipped")))
          .as(report)
          .singleElement()
          .asString()
          .contains("`unreadable`");
      try (Connection tarn = Engines.tarn(folder)) {
        for (String name : names) {
          String sql = "SELECT CAST(struct(*) AS STRING) FROM " + name + " ORDER BY 1";
          assertThat(column(tarn, sql)).as(name).isNotEmpty().isEqualTo(column(spark, sql));
        }
      }
    }
  }

  private List<String> createTables(Connection spark) throws SQLException {
    List<String> names = new ArrayList<>(List.of("shop.outside", "shop.buckets", "lenient"));
    List<String> statements =
        new ArrayList<>(
            List.of(
                "SET hive.exec.dynamic.partition.mode=nonstrict",
                "CREATE DATABASE shop",
                "USE shop"));
    for (String format : FORMATS) {
      String name = "shop.t" + names.size();
      names.add(name);
      statements.add(
          "CREATE TABLE %s (n INT, price DECIMAL(5,2), p STRING) %s PARTITIONED BY (p)"
              .formatted(name, format));
      // Spark misreads the NULL partition of some Hive tables.
      String other = format.startsWith("USING") ? "NULL" : "'e'";
      statements.add(
          "INSERT INTO " + name + " VALUES (1, 1.5, 'a/b c+d'), (2, NULL, " + other + ")");
    }
    statements.addAll(
        List.of(
            "CREATE TABLE outside USING parquet LOCATION '%s' AS SELECT array(1) AS items"
                .formatted(folder.resolve("out side")),
            "ALTER TABLE outside ADD COLUMNS (note STRING DEFAULT 'old')",
            "CREATE TABLE buckets USING orc CLUSTERED BY (id) INTO 2 BUCKETS AS SELECT id FROM range(4)",
            "ALTER TABLE t3 ADD PARTITION (p = 'far') LOCATION '%s'"
                .formatted(folder.resolve("far")),
            "INSERT INTO t3 VALUES (3, 3, 'far')",
            "CREATE TABLE unreadable (n INT) STORED AS SEQUENCEFILE",
            "SET spark.sql.ansi.enabled=false",
            "CREATE VIEW default.lenient AS SELECT n, n / 0 AS nothing FROM t3",
            "RESET spark.sql.ansi.enabled",
            "USE default"));
    try (Statement statement = spark.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
    return names;
  }

  private String runImport(String url) throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                Path.of(System.getProperty("tarn.root"), "server/target/tarn.jar").toString(),
                "import",
                "-w",
                folder.resolve("tarn").toString(),
                "--from",
                url,
                "--driver-path",
                ThriftServer.JARS.toString())
            .redirectErrorStream(true)
            .start();
    return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  private static List<String> column(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> values = new ArrayList<>();
      while (result.next()) {
        values.add(result.getString(1));
      }
      return values;
    }
  }
}
