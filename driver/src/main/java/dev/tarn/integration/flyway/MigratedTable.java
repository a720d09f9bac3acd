package dev.tarn.integration.flyway;

import dev.tarn.api.Condition;
import java.sql.SQLException;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;
import org.flywaydb.core.internal.strategy.RetryStrategy;

/**
 * A table as Flyway knows it. Tarn has no row locks, so a migration locks its history by creating a
 * view beside it, which only one connection can do.
 */
final class MigratedTable extends Table<MigratedWarehouse, MigratedDatabase> {
  MigratedTable(
      JdbcTemplate jdbc, MigratedWarehouse warehouse, MigratedDatabase schema, String name) {
    super(jdbc, warehouse, schema, name);
  }

  @Override
  protected boolean doExists() throws SQLException {
    return schema.names("TABLE").stream().anyMatch(name::equalsIgnoreCase);
  }

  @Override
  protected void doDrop() throws SQLException {
    jdbcTemplate.execute("DROP TABLE " + this);
  }

  @Override
  protected void doLock() throws SQLException {
    if (lockDepth == 0) {
      new RetryStrategy()
          .doWithRetries(
              this::tryLock,
              "The wait for the lock on " + this + " was interrupted.",
              "Another migration holds "
                  + this
                  + ". If its process has died, run DROP VIEW "
                  + lockView()
                  + ".");
    }
  }

  @Override
  protected void doUnlock() throws SQLException {
    if (lockDepth == 1) {
      jdbcTemplate.execute("DROP VIEW IF EXISTS " + lockView());
    }
  }

  private boolean tryLock() throws SQLException {
    try {
      jdbcTemplate.execute("CREATE VIEW " + lockView() + " AS SELECT true AS locked");
      return true;
    } catch (SQLException e) {
      if (Condition.TABLE_OR_VIEW_ALREADY_EXISTS.sqlState().equals(e.getSQLState())) {
        return false;
      }
      throw e;
    }
  }

  private String lockView() {
    return database.quote(schema.getName(), name + "_lock");
  }
}
