package dev.tarn.catalog.metastore;

import dev.tarn.catalog.TableName;
import dev.tarn.store.Location;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Finds tables by where they keep their files. */
public final class TenantRows {
  /** A place where a table, or one of its partitions, keeps files. */
  public record Tenant(long tableId, TableName table, Location location) {}

  private static final String SELECT = "SELECT id, database_name, name, ";

  private static final String MANAGED =
      SELECT + "made.location FROM tables JOIN owned_folders AS made ON owner = 'table ' || id";

  private final Sql sql;
  private final StoredPaths paths;

  TenantRows(Sql sql, StoredPaths paths) {
    this.sql = sql;
    this.paths = paths;
  }

  /** Returns the tables and partitions at or under a folder, other than those of one table. */
  public List<Tenant> in(Location folder, long exceptTableId) {
    Object[] range = paths.subtree(folder);
    Object[] parameters = {range[0], range[1], range[2], exceptTableId};
    List<Tenant> tenants =
        sql.list(
            SELECT + "location FROM tables WHERE " + StoredPaths.IN_SUBTREE + " AND id <> ?",
            this::read,
            parameters);
    tenants.addAll(
        sql.list(
            SELECT
                + "kept.location FROM (SELECT table_id, location FROM partitions WHERE "
                + StoredPaths.IN_SUBTREE
                + " AND table_id <> ?) AS kept CROSS JOIN tables WHERE id = table_id",
            this::read,
            parameters));
    return tenants;
  }

  /**
   * Returns the locations that users named: no folder that Tarn made, nor one inside its own
   * table's.
   */
  public List<Tenant> named() {
    List<Tenant> tenants =
        sql.list(
            SELECT
                + "location FROM tables WHERE location IS NOT NULL AND NOT EXISTS (SELECT 1 FROM"
                + " owned_folders AS made WHERE owner = 'table ' || id AND made.location ="
                + " tables.location)",
            this::read);
    tenants.addAll(
        sql.list(
            SELECT
                + "kept.location FROM partitions AS kept JOIN tables ON id = table_id WHERE"
                + " kept.location < tables.location || '/' OR kept.location >= tables.location ||"
                + " '0'",
            this::read));
    return tenants;
  }

  /** Returns the folders that were made for managed tables. */
  public List<Tenant> managed() {
    return sql.list(MANAGED, this::read);
  }

  /** Returns those of the {@link #managed} folders that lie outside the warehouse. */
  public List<Tenant> managedOutside() {
    return sql.list(
        MANAGED + " WHERE made.location LIKE '/%' OR made.location LIKE '_:/%'", this::read);
  }

  private Tenant read(ResultSet row) throws SQLException {
    return new Tenant(
        row.getLong(1),
        new TableName(row.getString(2), row.getString(3)),
        paths.read(row.getString(4)));
  }
}
