package dev.tarn.catalog.metastore;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs statements on one connection, preparing each once. */
final class Sql {
  /** Reads the current row. */
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Carries the database's error to the end of the transaction, where it is explained. */
  static final class FailedException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final SQLException error;

    FailedException(SQLException error) {
      super(error);
      this.error = error;
    }
  }

  private final Connection connection;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  Sql(Connection connection) {
    this.connection = connection;
  }

  <T> List<T> list(String sql, RowReader<T> reader, @Nullable Object... parameters) {
    try (ResultSet rows = bind(sql, parameters).executeQuery()) {
      List<T> results = new ArrayList<>();
      while (rows.next()) {
        results.add(reader.read(rows));
      }
      return results;
    } catch (SQLException e) {
      throw failure(sql, e);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new FailedException(new SQLDataException("an entry cannot be understood", e));
    }
  }

  <T> Optional<T> first(String sql, RowReader<T> reader, @Nullable Object... parameters) {
    return list(sql, reader, parameters).stream().findFirst();
  }

  /** Returns the one number that a query must give. */
  long number(String sql, @Nullable Object... parameters) {
    return first(sql, row -> row.getLong(1), parameters)
        .orElseThrow(() -> new FailedException(new SQLDataException("an entry is missing")));
  }

  /** Returns the number of rows changed. */
  int update(String sql, @Nullable Object... parameters) {
    try {
      return bind(sql, parameters).executeUpdate();
    } catch (SQLException e) {
      throw failure(sql, e);
    }
  }

  /** Runs a statement that must be prepared anew each time, or that is run only once. */
  void execute(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new FailedException(e);
    }
  }

  void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new FailedException(e);
    }
  }

  private PreparedStatement bind(String sql, @Nullable Object[] parameters) throws SQLException {
    PreparedStatement statement = prepared.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      prepared.put(sql, statement);
    }
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
    return statement;
  }

  /** A driver may close a statement that fails, so it is not used again. */
  private FailedException failure(String sql, SQLException error) {
    prepared.remove(sql);
    return new FailedException(error);
  }
}
