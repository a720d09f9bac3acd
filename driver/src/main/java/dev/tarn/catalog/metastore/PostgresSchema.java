package dev.tarn.catalog.metastore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Deque;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.postgresql.Driver;

/** One warehouse's schema in a PostgreSQL database, reached through a few connections. */
final class PostgresSchema implements Store {
  private static final int CONNECTIONS = 8;
  private static final Pattern URL =
      Pattern.compile("jdbc:postgresql:(//[^@/?]+/)?[^@/?]*(\\?.*)?");

  /** A host that vanishes inside a transaction must not keep the writers' lock. */
  private static final String SESSION =
      "SET idle_in_transaction_session_timeout = '60s'; SET lock_timeout = '90s'; SET synchronous_commit = on";

  private final MetastoreAddress address;
  private final String schema;
  private final Semaphore permits = new Semaphore(CONNECTIONS, true);
  private final Deque<Sql> idle = new ConcurrentLinkedDeque<>();
  private volatile long clockAtNanoZero;
  private volatile boolean closed;

  /** The schema's name must need no quoting. */
  PostgresSchema(MetastoreAddress address, String schema) {
    this.address = address;
    this.schema = schema;
    if (!URL.matcher(address.url()).matches()) {
      throw Condition.INVALID_CONF_VALUE.error(
          "The setting `tarn.metastore.url` must look like 'jdbc:postgresql://HOST:PORT/DATABASE'. Give the user and the password in their own settings.");
    }
  }

  /** Every write is durable, since the writers outlive a crash of the database. */
  @Override
  public <T> T transaction(Access access, Function<Sql, T> work) {
    permits.acquireUninterruptibly();
    try {
      Sql sql =
          begin(
              access == Access.READ
                  ? "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
                  : "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT FROM store FOR UPDATE");
      boolean committed = false;
      try {
        T result = work.apply(sql);
        sql.execute("COMMIT");
        committed = true;
        return result;
      } finally {
        if (committed || rollBack(sql)) {
          idle.push(sql);
        }
      }
    } finally {
      permits.release();
      if (closed) {
        close();
      }
    }
  }

  /** Opens a connection that the caller closes. */
  Sql connect() {
    String[] urlAndQuery = address.url().split("\\?", 2);
    Sql sql;
    try {
      // The driver logs a URL that it cannot read, so it is given none with a password in it.
      Connection connection =
          new Driver()
              .connect(urlAndQuery[0], properties(urlAndQuery.length == 2 ? urlAndQuery[1] : ""));
      sql = new Sql(Objects.requireNonNull(connection));
    } catch (SQLException e) {
      throw new Sql.FailedException(e);
    }
    try {
      sql.execute(SESSION + "; SET search_path = " + schema);
      clockAtNanoZero =
          sql.number("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint")
              - monotonicMillis();
      return sql;
    } catch (RuntimeException e) {
      sql.close();
      throw e;
    }
  }

  /** Hosts' clocks differ, so leases go by the database's. */
  @Override
  public long clockMillis() {
    return clockAtNanoZero + monotonicMillis();
  }

  @Override
  public String name() {
    return address.toString();
  }

  @Override
  public TarnException explain(SQLException error) {
    String state = String.valueOf(error.getSQLState());
    String catalog = "The catalog " + Quoting.name(name());
    String reason =
        String.valueOf(error.getMessage())
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst("^(ERROR|FATAL): ", "")
            .replaceFirst("\\.$", "");
    if (state.equals("42P01")) {
      return Condition.STORAGE_FAILURE.error(
          catalog
              + " does not have this warehouse's schema "
              + Quoting.name(schema)
              + ". Name the database that does, or restore it from a backup.",
          error);
    } else if (state.startsWith("08") || state.startsWith("57P") || state.startsWith("25P03")) {
      return Condition.STORAGE_FAILURE.error(
          catalog
              + " cannot be reached: "
              + reason
              + ". The next statement connects again. A change that was being committed may have landed, so look before you repeat it.",
          error);
    }
    return Condition.STORAGE_FAILURE.error(
        catalog + " cannot be used: " + reason + ". Put that right and try again.", error);
  }

  @Override
  public void close() {
    closed = true;
    for (Sql sql = idle.poll(); sql != null; sql = idle.poll()) {
      sql.close();
    }
  }

  /**
   * An idle connection may have been lost. Nothing has been done on it yet, so another takes over.
   */
  private Sql begin(String statement) {
    if (closed) {
      throw Condition.STORAGE_FAILURE.error(
          "The warehouse has been closed. Open a new connection.");
    }
    while (true) {
      Sql reused = idle.poll();
      Sql sql = reused != null ? reused : connect();
      try {
        sql.execute(statement);
        return sql;
      } catch (Sql.FailedException e) {
        boolean alive = rollBack(sql);
        if (alive) {
          idle.push(sql);
        }
        if (alive || reused == null) {
          throw e;
        }
      }
    }
  }

  /** Returns whether the connection can be used again, and closes it if not. */
  private static boolean rollBack(Sql sql) {
    try {
      sql.execute("ROLLBACK");
      return true;
    } catch (Sql.FailedException e) {
      sql.close();
      return false;
    }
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
