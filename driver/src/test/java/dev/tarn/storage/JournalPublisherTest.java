package dev.tarn.storage;

import dev.tarn.catalog.TableName;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.Publication;
import dev.tarn.storage.commit.Publisher;
import dev.tarn.storage.commit.TableCommit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The publisher of plain folders. */
class JournalPublisherTest extends PublisherContract {
  private Sandbox sandbox;

  @BeforeEach
  void open(@TempDir Path folder) throws Exception {
    sandbox = new Sandbox(folder);
    Files.createDirectory(folder.resolve("volume"));
    sandbox.execute(
        "CREATE TABLE a USING csv AS SELECT 'old' AS v",
        "CREATE TABLE b USING csv LOCATION '~/volume/b' AS SELECT 'old' AS v");
  }

  @AfterEach
  void close() throws SQLException {
    sandbox.close();
  }

  @Override
  Publisher publisher() {
    return sandbox.warehouse.publisher();
  }

  @Override
  TableCommit write(Publication publication, String table, FileChanges.Mode mode, String row)
      throws IOException {
    return Appender.write(
        publication,
        sandbox.warehouse.table(new TableName("default", table)).orElseThrow(),
        mode,
        row);
  }

  @Override
  List<String> rows() throws SQLException {
    return sandbox.query("SELECT v FROM a UNION ALL SELECT v FROM b ORDER BY v");
  }

  @Override
  AutoCloseable failAt(int step, boolean forGood) {
    AtomicInteger steps = new AtomicInteger();
    sandbox.disk.watch(
        (call, path) -> {
          int now = steps.getAndIncrement();
          if (now == step || (forGood && now > step)) {
            throw new IOException("injected");
          }
        });
    return sandbox.disk::stopWatching;
  }

  @Override
  void assertNothingLeftOver() throws Exception {
    sandbox.assertNothingLeftOver();
  }
}
