package dev.tarn.cli;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import dev.tarn.testing.Postgres;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** {@code tarn migrate}. */
@EnabledIfEnvironmentVariable(named = Postgres.URL_VARIABLE, matches = ".+")
class MigrateTest {
  @TempDir Path folder;

  @BeforeEach
  void createWarehouse() throws SQLException {
    try (Connection tarn = local()) {
      execute(
          tarn,
          "CREATE DATABASE shop",
          "CREATE TABLE shop.t (id BIGINT GENERATED ALWAYS AS IDENTITY, old INT, p STRING) PARTITIONED BY (p)",
          "INSERT INTO shop.t (old, p) VALUES (10, 'é/')",
          "ALTER TABLE shop.t RENAME COLUMN old TO n",
          "CREATE VIEW v AS SELECT * FROM shop.t");
    }
  }

  @Test
  void aCatalogGoesThereAndBackWithItsIdsAndCounters() throws SQLException {
    assertRefused(Condition.STORAGE_FAILURE, this::shared);
    try (Connection left = local()) {
      migrate(0, "postgresql");
      assertRefused(Condition.STORAGE_FAILURE, () -> execute(left, "DROP TABLE shop.t"));
    }
    try (Connection tarn = shared()) {
      execute(tarn, "INSERT INTO shop.t (n, p) VALUES (20, 'b')");
      migrate(1, "postgresql");
      migrate(0, "warehouse");
      assertRefused(Condition.STORAGE_FAILURE, () -> execute(tarn, "DROP TABLE shop.t"));
    }
    try (Connection tarn = local()) {
      execute(tarn, "INSERT INTO shop.t (n, p) VALUES (30, 'b')");
      assertThat(query(tarn, "SELECT * FROM v ORDER BY id"))
          .containsExactly("1|10|é/", "2|20|b", "3|30|b");
      execute(tarn, "DROP DATABASE shop CASCADE");
    }
    assertThat(folder.resolve("shop.db")).doesNotExist();
  }

  @Test
  void aMigrationThatFailsLeavesTheCatalogInUse() throws SQLException {
    migrate(1, "postgresql", "--conf", "tarn.metastore.password=mistyped");
    try (Connection tarn = local()) {
      assertThat(query(tarn, "SELECT n FROM v")).containsExactly("10");
    }
  }

  @Test
  void aMigrationThatStoppedBeforeItsLastStepCanBeRunAgainOrTakenBack() throws Exception {
    for (String target : List.of("postgresql", "warehouse")) {
      migrate(0, "postgresql");
      Files.delete(folder.resolve("_tarn/postgresql"));
      assertRefused(Condition.STORAGE_FAILURE, this::local);
      migrate(0, target);
      try (Connection tarn = target.equals("warehouse") ? local() : shared()) {
        assertThat(query(tarn, "SELECT n FROM v")).containsExactly("10");
      }
      migrate(0, "warehouse");
    }
  }

  private Connection local() throws SQLException {
    return DriverManager.getConnection("jdbc:tarn:" + folder + "?tarn.metastore.url=");
  }

  private Connection shared() throws SQLException {
    return DriverManager.getConnection("jdbc:tarn:" + folder);
  }

  private void migrate(int status, String target, String... more) {
    StringWriter output = new StringWriter();
    String[] arguments =
        Stream.concat(
                Stream.of("migrate", "-w", folder.toString(), "--to", target), Stream.of(more))
            .toArray(String[]::new);
    int actual = Main.run(new PrintWriter(output), new PrintWriter(output), arguments);
    assertThat(actual).as(output.toString()).isEqualTo(status);
  }
}
