package dev.tarn.catalog.metastore;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import java.net.URL;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;
import java.util.regex.Pattern;

/** One warehouse's schema in a PostgreSQL database. */
final class PostgresSchema implements Store {

  private static final Pattern URL =
      Pattern.compile("jdbc:postgresql:(//[^@/?]+/)?[^@/?]*(\\?.*)?");

  private final MetastoreAddress address;
  private final String schema;
  private final PostgresConnections connections;

  /** The schema's name must need no quoting. */
  PostgresSchema(MetastoreAddress address, String schema) {
    this.address = address;
    this.schema = schema;
    this.connections = new PostgresConnections(address, schema);
    if (!URL.matcher(address.url()).matches()) {
      throw Condition.INVALID_CONF_VALUE.error(
          "The setting `tarn.metastore.url` must look like 'jdbc:postgresql://HOST:PORT/DATABASE'."
              + " Give the user and the password in their own settings.");
    }
  }

  /** Every write is durable, since the writers outlive a crash of the database. */
  @Override
  public <T> T transaction(Access access, Function<Sql, T> work) {
    if (connections.isClosed()) {
      throw Condition.STORAGE_FAILURE.error(
          "The warehouse has been closed. Open a new connection.");
    }
    try (Connection connection = begin(access)) {
      Sql sql = new Sql(connection);
      boolean committed = false;
      try {
        T result = work.apply(sql);
        sql.execute("COMMIT");
        committed = true;
        return result;
      } finally {
        if (!committed) {
          rollBack(connection);
        }
      }
    } catch (SQLException e) {
      throw new Sql.FailedException(e);
    }
  }

  /**
   * A pooled connection may have been lost. Nothing has been done on it yet, so another takes over.
   */
  private Connection begin(Access access) throws SQLException {
    for (boolean first = true; ; first = false) {
      Connection connection = connections.borrow();
      try {
        new Sql(connection)
            .execute(
                access == Access.READ
                    ? "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
                    : "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT FROM store FOR UPDATE");
        return connection;
      } catch (Sql.FailedException e) {
        boolean alive = rollBack(connection);
        connection.close();
        if (alive || !first) {
          throw e;
        }
      }
    }
  }

  /** Returns whether the connection can be used again. */
  private boolean rollBack(Connection connection) {
    try {
      new Sql(connection).execute("ROLLBACK");
      return true;
    } catch (Sql.FailedException e) {
      connections.discard(connection);
      return false;
    }
  }

  /** Opens a connection that the caller closes. */
  Sql connect() {
    try {
      return new Sql(connections.open());
    } catch (SQLException e) {
      throw new Sql.FailedException(e);
    }
  }

  /** Hosts' clocks differ, so leases go by the database's. */
  @Override
  public long clockMillis() {
    return connections.clockMillis();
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
              + ". The next statement connects again. A change that was being committed may have"
              + " landed, so look before you repeat it.",
          error);
    }
    return Condition.STORAGE_FAILURE.error(
        catalog + " cannot be used: " + reason + ". Put that right and try again.", error);
  }

  @Override
  public void close() {
    connections.close();
  }
}
