package dev.tarn.cli.spark;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.api.Quoting;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What Spark's SHOW and DESCRIBE statements tell of a catalog. */
final class SourceCatalog {
  private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  private final Connection connection;

  /** The rows that follow the columns in DESCRIBE EXTENDED. */
  record Details(Map<String, String> rows, boolean partitioned) {
    String get(String label) {
      return rows.getOrDefault(label, "");
    }

    boolean isView() {
      return get("Type").equals("VIEW");
    }

    boolean isHive() {
      return get("Provider").equalsIgnoreCase("hive");
    }

    boolean tracksPartitions() {
      return isHive() || get("Partition Provider").equals("Catalog");
    }
  }

  SourceCatalog(Connection connection) throws SQLException {
    this.connection = connection;
    rows("SET spark.sql.variable.substitute=false");
  }

  List<String> databases() throws SQLException {
    return rows("SHOW DATABASES").stream().map(row -> row.get(0).replace("`", "")).toList();
  }

  String comment(String database) throws SQLException {
    return labelled(rows("DESCRIBE DATABASE " + Quoting.name(database)))
        .getOrDefault("Comment", "");
  }

  /** Returns the names of the tables and views that are not temporary. */
  List<String> tables(String database) throws SQLException {
    return rows("SHOW TABLES IN " + Quoting.name(database)).stream()
        .filter(row -> !Boolean.parseBoolean(row.get(2)))
        .map(row -> row.get(1))
        .toList();
  }

  Details describe(String table) throws SQLException {
    List<List<String>> rows = rows("DESCRIBE EXTENDED " + table);
    return new Details(
        section(rows, "# Detailed Table Information"),
        rows.stream().anyMatch(row -> row.get(0).equals("# Partition Information")));
  }

  String createStatement(String table, Details details) throws SQLException {
    return rows("SHOW CREATE TABLE " + table + (details.isHive() ? " AS SERDE" : "")).get(0).get(0);
  }

  /** Returns a PARTITION clause for each partition. */
  List<String> partitions(String table) throws SQLException {
    return rows("SHOW PARTITIONS " + table).stream()
        .map(
            row ->
                Stream.of(row.get(0).split("/", -1))
                    .map(SourceCatalog::assignment)
                    .collect(Collectors.joining(", ", "PARTITION (", ")")))
        .toList();
  }

  String location(String table, String partition) throws SQLException {
    return section(
            rows("DESCRIBE EXTENDED " + table + " " + partition),
            "# Detailed Partition Information")
        .getOrDefault("Location", "");
  }

  /** Returns the settings that a view was made with, or none where Spark is too old to say. */
  Map<String, String> viewSettings(String view) {
    Map<String, String> settings = new TreeMap<>();
    try {
      new ObjectMapper()
          .readTree(rows("DESCRIBE EXTENDED " + view + " AS JSON").get(0).get(0))
          .path("view_creation_spark_configuration")
          .properties()
          .forEach(entry -> settings.put(entry.getKey(), entry.getValue().asText()));
    } catch (SQLException | JsonProcessingException e) {
      return Map.of();
    }
    return settings;
  }

  private static String assignment(String folder) {
    String[] parts = folder.split("=", 2);
    return Quoting.name(unescape(parts[0]))
        + " = "
        + (parts[1].equals(NULL_PARTITION) ? "NULL" : Quoting.string(unescape(parts[1])));
  }

  private static String unescape(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
  }

  private static Map<String, String> section(List<List<String>> rows, String heading) {
    return labelled(rows.stream().dropWhile(row -> !row.get(0).equals(heading)).toList());
  }

  private static Map<String, String> labelled(List<List<String>> rows) {
    return rows.stream()
        .collect(Collectors.toMap(row -> row.get(0), row -> row.get(1), (first, later) -> first));
  }

  private List<List<String>> rows(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(Objects.toString(result.getString(i), ""));
        }
        rows.add(row);
      }
      return rows;
    }
  }
}
