package dev.tarn.testing.jdbc;

import dev.tarn.testing.Deployment;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A part of the JDBC suite, each of whose tests gets a connection to a new warehouse. */
public abstract class JdbcSuite {
  /** Runs for far longer than any test waits. */
  public static final String ENDLESS_QUERY =
      "SELECT max(a.id * b.id) FROM range(3000000) a, range(3000000) b";

  /** Finding its columns takes as long, since the name of its table is a match that backtracks. */
  public static final String ENDLESS_TO_PREPARE =
      "SELECT * FROM IDENTIFIER(regexp_extract(repeat('a', 200) || '!', '^((.*a){40})$'))";

  @TempDir protected Path warehouse;
  protected Deployment deployment;
  protected Connection connection;

  protected abstract Deployment deploy(Path folder);

  @BeforeEach
  void connect() throws SQLException {
    deployment = deploy(warehouse);
    connection = DriverManager.getConnection(deployment.url());
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
    deployment.close();
  }
}
