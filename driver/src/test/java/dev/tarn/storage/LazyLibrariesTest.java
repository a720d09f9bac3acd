package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LazyLibrariesTest {
  @Test
  void plainLocalTablesLoadNeitherTheSdkNorALakeLibrary(@TempDir Path folder) throws Exception {
    Path log = folder.resolve("classes.txt");
    Process user =
        ChildProcess.builder(
                Victim.class,
                List.of("-Xlog:class+load:file=\"" + log + "\""),
                folder.resolve("warehouse").toString())
            .start();
    for (String sql :
        List.of(
            "SET fs.s3a.endpoint = 127.0.0.1",
            "CREATE TABLE t USING parquet AS SELECT 1 AS v",
            "UPDATE t SET v = 2",
            "TABLE t LIMIT 1",
            "DROP TABLE t")) {
      assertThat(Victim.acknowledges(user, sql)).as(sql).isTrue();
    }
    user.getOutputStream().close();
    assertThat(user.waitFor()).isZero();
    assertThat(Files.readAllLines(log))
        .anyMatch(line -> line.contains(" org.duckdb."))
        .noneMatch(
            line -> line.matches(".* (software\\.amazon|io\\.delta|org\\.apache\\.iceberg)\\..*"));
  }
}
