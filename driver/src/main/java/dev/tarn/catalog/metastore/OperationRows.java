package dev.tarn.catalog.metastore;

import dev.tarn.catalog.Json;
import java.util.List;

/** The operations on files that have begun and not yet been cleaned up, each under a lease. */
public final class OperationRows {
  /** Makes a value of an operation's row. */
  public interface Reader<T> {
    T read(String id, long expiresAtMillis, Json definition);
  }

  private final Sql sql;

  OperationRows(Sql sql) {
    this.sql = sql;
  }

  public <T> List<T> all(Reader<T> reader) {
    return sql.list(
        "SELECT id, expires_at, definition FROM operations",
        row -> reader.read(row.getString(1), row.getLong(2), Json.parse(row.getString(3))));
  }

  public void insert(String id, long expiresAtMillis, Json definition) {
    sql.update(
        "INSERT INTO operations VALUES (?, ?, ?)",
        id,
        expiresAtMillis,
        StoredFormat.admit(sql, definition));
  }

  /** Changes an operation, and returns false if its lease has been ended. */
  public boolean update(String id, long expiresAtMillis, Json definition) {
    return sql.update(
            "UPDATE operations SET expires_at = ?, definition = ? WHERE id = ? AND expires_at > 0",
            expiresAtMillis,
            StoredFormat.admit(sql, definition),
            id)
        == 1;
  }

  /** Extends a lease, and returns false if it has been ended. */
  public boolean renew(String id, long expiresAtMillis) {
    return sql.update(
            "UPDATE operations SET expires_at = ? WHERE id = ? AND expires_at > 0",
            expiresAtMillis,
            id)
        == 1;
  }

  /** Ends a lease for good, and notes what is left to do. */
  public void end(String id, Json definition) {
    sql.update(
        "UPDATE operations SET expires_at = 0, definition = ? WHERE id = ?",
        definition.toString(),
        id);
  }

  /** Returns whether the operation was still there. */
  public boolean delete(String id) {
    return sql.update("DELETE FROM operations WHERE id = ?", id) == 1;
  }
}
