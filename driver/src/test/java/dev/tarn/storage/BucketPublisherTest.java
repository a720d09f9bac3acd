package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.catalog.TableName;
import dev.tarn.setting.Settings;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.Publication;
import dev.tarn.storage.commit.Publisher;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.store.StagingFolders;
import dev.tarn.store.local.LocalPaths;
import dev.tarn.testing.Queries;
import dev.tarn.testing.s3.FaultyProxy;
import dev.tarn.testing.s3.FaultyProxy.Fate;
import dev.tarn.testing.s3.NeedsS3;
import dev.tarn.testing.s3.TestBucket;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The publisher, with one table in a bucket and the other on the disk. */
@NeedsS3
class BucketPublisherTest extends PublisherContract {
  private final TestBucket bucket = new TestBucket();
  private FaultyProxy proxy;
  private Path root;
  private Warehouse warehouse;
  private Connection connection;

  @BeforeEach
  void open(@TempDir Path folder) throws Exception {
    proxy = new FaultyProxy();
    root = folder.resolve("warehouse");
    Map<String, String> settings = TestBucket.settings(proxy.endpoint(), folder);
    warehouse = Warehouse.open(LocalPaths.location(root), Settings.of(settings), null);
    connection = DriverManager.getConnection(TestBucket.url(root, settings));
    Queries.execute(
        connection,
        "CREATE TABLE a USING csv LOCATION '" + bucket.uri() + "/a' AS SELECT 'old' AS v",
        "CREATE TABLE b USING csv AS SELECT 'old' AS v");
  }

  @AfterEach
  void close() throws Exception {
    connection.close();
    warehouse.close();
    proxy.close();
  }

  @Override
  Publisher publisher() {
    return warehouse.publisher();
  }

  @Override
  TableCommit write(Publication publication, String table, FileChanges.Mode mode, String row)
      throws IOException {
    return Appender.write(
        publication, warehouse.table(new TableName("default", table)).orElseThrow(), mode, row);
  }

  @Override
  List<String> rows() throws SQLException {
    return Queries.query(connection, "SELECT v FROM a UNION ALL SELECT v FROM b ORDER BY v");
  }

  /** A failed HEAD is followed by a listing, and so would prove nothing. */
  @Override
  AutoCloseable failAt(int step, boolean forGood) {
    AtomicInteger steps = new AtomicInteger();
    proxy.decide(
        request -> {
          int now = request.is("HEAD", "") ? -1 : steps.getAndIncrement();
          return now == step || (forGood && now > step) ? Fate.REJECTED : Fate.PASS;
        });
    return proxy::reset;
  }

  @Override
  void assertNothingLeftOver() throws Exception {
    assertThat(bucket.objects("")).hasSize(1);
    assertThat(bucket.openUploads()).isEmpty();
    assertThat(Sandbox.walk(root)).map(LocalPaths::location).noneMatch(StagingFolders::isStaging);
    assertThat(Sandbox.onMetastore(root, "SELECT id FROM operations")).isEmpty();
  }
}
