package dev.tarn.catalog.metastore;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.postgresql.Driver;
import org.postgresql.ds.PGSimpleDataSource;

/** The connections to one schema in PostgreSQL, and the database's clock as they last saw it. */
final class PostgresConnections {
  private static final int POOLED = 8;

  /** How long a database that takes no connection is tried before a statement fails. */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  /** A host that vanishes inside a transaction must not keep the writers' lock. */
  private static final String SESSION =
      "SET idle_in_transaction_session_timeout = '60s'; SET lock_timeout = '90s'; SET"
          + " synchronous_commit = on";

  private final MetastoreAddress address;
  private final String schema;

  /** It starts with its first use. */
  private final HikariDataSource pool = new HikariDataSource();

  private volatile long clockAtNanoZero;

  PostgresConnections(MetastoreAddress address, String schema) {
    this.address = address;
    this.schema = schema;
    pool.setPoolName("tarn-catalog");
    pool.setMaximumPoolSize(POOLED);
    pool.setMinimumIdle(1);
    pool.setConnectionTimeout(PATIENCE.toMillis());
    pool.setValidationTimeout(PATIENCE.toMillis());
    pool.setDataSource(
        new PGSimpleDataSource() {
          @Override
          public Connection getConnection() throws SQLException {
            return open();
          }
        });
  }

  /** Opens a connection outside the pool. */
  Connection open() throws SQLException {
    String[] urlAndQuery = address.url().split("\\?", 2);
    // The driver logs a URL that it cannot read, so it is given none with a password in it.
    Connection connection =
        Objects.requireNonNull(
            new Driver()
                .connect(
                    urlAndQuery[0], properties(urlAndQuery.length == 2 ? urlAndQuery[1] : "")));
    try {
      Sql sql = new Sql(connection);
      sql.execute(SESSION + "; SET search_path = " + schema);
      clockAtNanoZero =
          sql.number("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint")
              - monotonicMillis();
      return connection;
    } catch (Sql.FailedException e) {
      connection.close();
      throw e.error;
    }
  }

  /** Waits for as long as all are in use, and through interrupts, since undoing needs one too. */
  Connection borrow() throws SQLException {
    boolean interrupted = false;
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        try {
          return pool.getConnection();
        } catch (SQLException e) {
          if (e.getCause() instanceof SQLException refusal
              && e instanceof SQLTransientConnectionException) {
            throw refusal;
          } else if (!(e instanceof SQLTransientConnectionException
              || e.getCause() instanceof InterruptedException)) {
            throw e;
          }
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Gives up the idle connections too, since whatever broke this one has likely broken them. */
  void discard(Connection broken) {
    pool.evictConnection(broken);
    pool.getHikariPoolMXBean().softEvictConnections();
  }

  long clockMillis() {
    return clockAtNanoZero + monotonicMillis();
  }

  boolean isClosed() {
    return pool.isClosed();
  }

  void close() {
    pool.close();
  }

  private Properties properties(String query) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("ApplicationName", "Tarn");
    properties.setProperty("socketTimeout", "120");
    properties.setProperty("tcpKeepAlive", "true");
    for (String pair : query.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      try {
        properties.setProperty(
            parts[0], parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
      } catch (IllegalArgumentException e) {
        // The cause would quote the value, which may be a password.
        throw new SQLException("its URL has a % that starts no escape");
      }
    }
    if (!address.user().isEmpty()) {
      properties.setProperty("user", address.user());
    }
    if (!address.password().isEmpty()) {
      properties.setProperty("password", address.password());
    }
    return properties;
  }

  private static long monotonicMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}
