package dev.tarn.integration.flyway;

import dev.tarn.api.Quoting;
import java.sql.SQLException;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.Connection;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;

/** A warehouse as Flyway's database, whose schemas are Tarn's databases. */
final class MigratedWarehouse extends Database<MigratedWarehouse.Session> {
  MigratedWarehouse(
      Configuration configuration,
      JdbcConnectionFactory connections,
      StatementInterceptor interceptor) {
    super(configuration, connections, interceptor);
  }

  @Override
  protected Session doGetConnection(java.sql.Connection connection) {
    return new Session(this, connection);
  }

  /** The plugin is part of the driver, so it fits every version that it meets. */
  @Override
  public void ensureSupported(Configuration unused) {}

  @Override
  public boolean supportsDdlTransactions() {
    return false;
  }

  @Override
  public String getBooleanTrue() {
    return "true";
  }

  @Override
  public String getBooleanFalse() {
    return "false";
  }

  @Override
  public String doQuote(String name) {
    return Quoting.name(name);
  }

  @Override
  protected String getOpenQuote() {
    return "`";
  }

  @Override
  protected String getCloseQuote() {
    return "`";
  }

  @Override
  public boolean catalogIsSchema() {
    return false;
  }

  @Override
  public String getRawCreateScript(Table history, boolean baseline) {
    return """
    CREATE TABLE %s (
      installed_rank INT NOT NULL, version STRING, description STRING NOT NULL,
      type STRING NOT NULL, script STRING NOT NULL, checksum INT, installed_by STRING NOT NULL,
      installed_on TIMESTAMP NOT NULL DEFAULT current_timestamp(), execution_time INT NOT NULL,
      success BOOLEAN NOT NULL) USING parquet;
    %s
    """
        .formatted(history, baseline ? getBaselineStatement(history) + ";" : "");
  }

  /** One JDBC connection. */
  static final class Session extends Connection<MigratedWarehouse> {
    Session(MigratedWarehouse warehouse, java.sql.Connection connection) {
      super(warehouse, connection);
    }

    @Override
    protected String getCurrentSchemaNameOrSearchPath() throws SQLException {
      return getJdbcConnection().getSchema();
    }

    @Override
    protected void doChangeCurrentSchemaOrSearchPathTo(String name) throws SQLException {
      getJdbcConnection().setSchema(name);
    }

    @Override
    public MigratedDatabase getSchema(String name) {
      return new MigratedDatabase(jdbcTemplate, database, name);
    }
  }
}
