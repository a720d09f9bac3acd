package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import dev.tarn.testing.Queries;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A copied or moved warehouse works, and a copy never touches the original's files. */
class CopiedWarehouseTest {
  @TempDir Path folder;

  @BeforeEach
  void fill() throws Exception {
    try (Sandbox sandbox = new Sandbox(folder)) {
      sandbox.execute(
          "CREATE TABLE t USING csv PARTITIONED BY (p) AS SELECT 'old' AS v, 1 AS p",
          "CREATE TABLE inside USING csv LOCATION '~/warehouse/named' AS SELECT 'old' AS v",
          "CREATE DATABASE far LOCATION '~/far'",
          "CREATE TABLE far.t USING csv AS SELECT 'old' AS v");
    }
  }

  @Test
  void aCopyChangesOnlyItsOwnFiles(@TempDir Path elsewhere) throws Exception {
    List<String> original = Sandbox.files(folder);
    try (Connection copy =
        Sandbox.connect(Sandbox.copyTree(folder.resolve("warehouse"), elsewhere.resolve("copy")))) {
      Queries.execute(
          copy, "INSERT INTO t VALUES ('new', 1)", "INSERT OVERWRITE inside VALUES ('new')");
      assertThat(
              Queries.query(
                  copy, "SELECT v FROM t UNION ALL TABLE inside UNION ALL TABLE far.t ORDER BY v"))
          .containsExactly("new", "new", "old", "old");
      for (String sql :
          List.of(
              "INSERT INTO far.t VALUES ('new')",
              "INSERT OVERWRITE far.t VALUES ('new')",
              "TRUNCATE TABLE far.t")) {
        Queries.assertRefused(Condition.INVALID_OPERATION, () -> Queries.execute(copy, sql));
      }
      Queries.execute(
          copy, "DROP TABLE t", "ALTER TABLE far.t RENAME TO far.u", "DROP DATABASE far CASCADE");
    }
    assertThat(Sandbox.files(folder)).isEqualTo(original);
    assertThat(elsewhere.resolve("copy/t")).doesNotExist();
  }

  @Test
  void aCopyRecoversOnlyItsOwnFiles(@TempDir Path elsewhere) throws Exception {
    try (Sandbox sandbox = new Sandbox(folder)) {
      AtomicInteger moves = new AtomicInteger();
      sandbox.disk.watch(
          (call, path) -> {
            if (call == WatchedDisk.Call.MOVE && moves.incrementAndGet() == 4) {
              Sandbox.copyTree(sandbox.root, elsewhere.resolve("copy"));
            }
          });
      sandbox.execute(
          "FROM (SELECT 'new' AS v) INSERT OVERWRITE far.t SELECT v INSERT OVERWRITE inside SELECT v");
    }
    try (Connection copy = Sandbox.connect(elsewhere.resolve("copy"))) {
      assertThat(Queries.query(copy, "TABLE inside")).containsExactly("old");
      assertThat(Queries.query(copy, "TABLE far.t")).containsExactly("new");
    }
  }

  @Test
  void aMovedWarehouseKeepsWhatItOwns() throws Exception {
    try (Connection moved =
        Sandbox.connect(Files.move(folder.resolve("warehouse"), folder.resolve("moved #1")))) {
      assertThat(Queries.query(moved, "SELECT v FROM t UNION ALL TABLE inside"))
          .containsExactly("old", "old");
      Queries.execute(moved, "INSERT INTO far.t VALUES ('new')", "DROP DATABASE far CASCADE");
    }
    assertThat(folder.resolve("far")).doesNotExist();
    assertThat(folder.resolve("warehouse")).doesNotExist();
  }
}
