package dev.tarn.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.testing.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random changes, commits and rollbacks against a model. {@code -Dtarn.seed} gives other ones. */
class RandomChangesTest extends WarehouseFixture {
  private static final int STEPS = Integer.getInteger("tarn.steps", 40);

  private final Random random = new Random(Long.getLong("tarn.seed", 14));
  private Map<Integer, Row> rows = new TreeMap<>();

  private record Row(int id, int n, int p) {
    @Override
    public String toString() {
      return id + "|" + n + "|" + p;
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "USING parquet PARTITIONED BY (p)",
        "USING orc CLUSTERED BY (id) INTO 2 BUCKETS",
        "USING csv PARTITIONED BY (p)",
        "STORED AS AVRO"
      })
  void theTableFollowsTheModel(String storage) throws SQLException {
    execute("CREATE TABLE t (id INT, n INT, p INT) " + storage);
    connection.setAutoCommit(false);
    Map<Integer, Row> committed = Map.of();
    try (Connection other = connect();
        Statement statement = connection.createStatement()) {
      for (int step = 0; step < STEPS; step++) {
        Map<Integer, Row> before = new TreeMap<>(rows);
        String sql = change(storage.contains("PARTITIONED"));
        statement.execute(sql);
        assertThat(query("SELECT * FROM t ORDER BY id"))
            .as("%s on %s", sql, before)
            .isEqualTo(text(rows));
        int ending = random.nextInt(6);
        if (ending == 0) {
          connection.rollback();
          rows = new TreeMap<>(committed);
        } else if (ending < 3 || step == STEPS - 1) {
          connection.commit();
          committed = new TreeMap<>(rows);
        }
        assertThat(Queries.query(other, "SELECT * FROM t ORDER BY id")).isEqualTo(text(committed));
      }
    }
  }

  private String change(boolean isPartitioned) {
    int p = random.nextInt(3);
    int divisor = 2 + random.nextInt(4);
    List<Row> source =
        random
            .ints(0, 30)
            .distinct()
            .limit(6)
            .mapToObj(id -> new Row(id, random.nextInt(100), random.nextInt(3)))
            .toList();
    switch (random.nextInt(8)) {
      case 0:
        rows.values().removeIf(row -> row.p == p);
        return "DELETE FROM t WHERE p = " + p;
      case 1:
        rows.values().removeIf(row -> row.n % divisor == 0);
        return "DELETE FROM t WHERE n % " + divisor + " = 0";
      case 2:
        rows.replaceAll((id, row) -> id % divisor == 0 ? new Row(id, row.n + 1, row.p) : row);
        return "UPDATE t SET n = n + 1 WHERE id % " + divisor + " = 0";
      case 3:
        rows.replaceAll((id, row) -> row.p == p ? new Row(id, row.n, row.n % 3) : row);
        return "UPDATE t SET p = n % 3 WHERE p = " + p;
      case 4:
        return "OPTIMIZE t";
      case 5:
        rows.values().removeIf(row -> !isPartitioned || row.p == p);
        Row only = new Row(100 + random.nextInt(1_000_000), 0, p);
        rows.put(only.id, only);
        return "INSERT OVERWRITE t WITH (partitionOverwriteMode = 'dynamic') "
            + values(List.of(only));
      default:
        rows.values()
            .removeIf(row -> row.n > 90 && source.stream().noneMatch(given -> given.id == row.id));
        source.forEach(
            given -> rows.merge(given.id, given, (old, next) -> next.n < 20 ? null : next));
        return "MERGE INTO t USING (SELECT * FROM "
            + values(source)
            + " v(id, n, p)) s ON t.id = s.id WHEN MATCHED AND s.n < 20 THEN DELETE WHEN MATCHED"
            + " THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT * WHEN NOT MATCHED BY SOURCE AND n >"
            + " 90 THEN DELETE";
    }
  }

  private static String values(List<Row> rows) {
    return rows.stream()
        .map(row -> "(" + row.toString().replace('|', ',') + ")")
        .collect(Collectors.joining(", ", "VALUES ", ""));
  }

  private static List<String> text(Map<Integer, Row> rows) {
    return new TreeMap<>(rows).values().stream().map(Row::toString).toList();
  }
}
