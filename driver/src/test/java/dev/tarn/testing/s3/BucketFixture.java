package dev.tarn.testing.s3;

import static dev.tarn.testing.Queries.execute;

import dev.tarn.api.Condition;
import dev.tarn.testing.Queries;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * A warehouse whose connection reaches a new prefix through a proxy. In SQL, {@code ~} stands for
 * the prefix.
 */
public abstract class BucketFixture {
  protected final TestBucket bucket = new TestBucket();
  protected FaultyProxy proxy;
  protected Path folder;
  protected Map<String, String> settings;
  protected Connection connection;

  @BeforeEach
  void openBucket(@TempDir Path temporary) throws Exception {
    folder = temporary;
    proxy = new FaultyProxy();
    settings = TestBucket.settings(proxy.endpoint(), folder);
    connection = connect();
  }

  @AfterEach
  void closeBucket() throws Exception {
    connection.close();
    proxy.close();
  }

  protected Connection connect() throws SQLException {
    return DriverManager.getConnection(TestBucket.url(folder.resolve("warehouse"), settings));
  }

  protected void reconnect() throws SQLException {
    connection.close();
    connection = connect();
  }

  protected void run(String... statements) throws SQLException {
    for (String sql : statements) {
      execute(connection, sql.replace("~", bucket.uri()));
    }
  }

  protected List<String> rows(String sql) throws SQLException {
    return Queries.query(connection, sql.replace("~", bucket.uri()));
  }

  protected String refusal(Condition condition, String sql) {
    return Queries.assertRefused(
            condition,
            () -> {
              try (Statement statement = connection.createStatement()) {
                if (statement.execute(sql.replace("~", bucket.uri()))) {
                  Queries.rows(statement.getResultSet());
                }
              }
            })
        .getMessage();
  }
}
