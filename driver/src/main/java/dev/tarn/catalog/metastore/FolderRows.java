package dev.tarn.catalog.metastore;

import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.catalog.Json;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.store.Location;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

/** The folders that Tarn made, each for one table or database. */
public final class FolderRows {
  /**
   * A folder that Tarn made.
   *
   * @param warehouse identifies the warehouse that made it, which a copy of that warehouse is not
   */
  public record Folder(Location location, Json warehouse) {}

  private final Sql sql;
  private final StoredPaths paths;

  FolderRows(Sql sql, StoredPaths paths) {
    this.sql = sql;
    this.paths = paths;
  }

  public static String owner(TableDefinition table) {
    return "table " + table.id();
  }

  public static String owner(DatabaseDefinition database) {
    return "database " + database.name();
  }

  public Optional<Folder> find(String owner) {
    return sql.first(
        "SELECT location, warehouse FROM owned_folders WHERE owner = ?", this::read, owner);
  }

  public void put(String owner, Folder folder) {
    delete(owner);
    sql.update(
        "INSERT INTO owned_folders VALUES (?, ?, ?)",
        owner,
        paths.write(folder.location()),
        folder.warehouse().toString());
  }

  public void delete(String owner) {
    sql.update("DELETE FROM owned_folders WHERE owner = ?", owner);
  }

  private Folder read(ResultSet row) throws SQLException {
    return new Folder(paths.read(row.getString(1)), Json.parse(row.getString(2)));
  }
}
