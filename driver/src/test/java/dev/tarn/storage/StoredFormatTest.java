package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.testing.Queries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A metastore that is newer or damaged is refused, and left as it is. */
class StoredFormatTest {
  @TempDir Path root;
  private Path metastore;

  @BeforeEach
  void create() throws Exception {
    try (Connection connection = Sandbox.connect(root)) {
      Queries.execute(
          connection, "CREATE TABLE t (i INT) USING csv", "CREATE TABLE other (i INT) USING csv");
    }
    metastore = Metastore.fileOf(root);
  }

  @Test
  void refusesANewerFormat() throws Exception {
    Sandbox.onMetastore(root, "UPDATE store SET format = 3");
    assertRefusedUntouched("format 3");
    Files.writeString(root.resolve("_tarn/format"), "4\n");
    assertRefusedUntouched("format 4");
  }

  @Test
  void refusesADamagedFile() throws Exception {
    byte[] whole = Files.readAllBytes(metastore);
    for (byte[] content :
        List.of(
            Arrays.copyOf(whole, 5000),
            Arrays.copyOf(whole, 50),
            new byte[whole.length],
            new byte[0])) {
      Files.write(metastore, content);
      assertRefusedUntouched("damaged");
    }
  }

  @Test
  void doesNotReplaceALostFile() throws Exception {
    Files.delete(metastore);
    Queries.assertRefused(Condition.STORAGE_FAILURE, () -> Sandbox.connect(root));
    assertThat(metastore).doesNotExist();
  }

  @Test
  void aDamagedDefinitionSparesOtherTables() throws Exception {
    Sandbox.onMetastore(root, "UPDATE tables SET definition = '{\"kind\": 7}' WHERE name = 't'");
    try (Connection connection = Sandbox.connect(root)) {
      assertThat(
              Queries.assertRefused(
                      Condition.STORAGE_FAILURE, () -> Queries.query(connection, "TABLE t"))
                  .getMessage())
          .contains("damaged");
      assertThat(Queries.query(connection, "SELECT count(*) FROM other")).containsExactly("0");
    }
  }

  private void assertRefusedUntouched(String reason) throws IOException {
    byte[] before = Files.readAllBytes(metastore);
    assertThat(
            Queries.assertRefused(Condition.STORAGE_FAILURE, () -> Sandbox.connect(root))
                .getMessage())
        .contains(reason);
    assertThat(metastore).hasBinaryContent(before);
  }
}
