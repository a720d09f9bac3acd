package dev.tarn.integration.flyway;

import dev.tarn.jdbc.base.Product;
import java.sql.Connection;
import java.sql.Types;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.BaseDatabaseType;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParsingContext;

/** Flyway finds this as a service, and takes it for Tarn's URLs. */
public final class TarnDatabaseType extends BaseDatabaseType {
  @Override
  public String getName() {
    return Product.NAME;
  }

  @Override
  public int getNullType() {
    return Types.NULL;
  }

  @Override
  public boolean handlesJDBCUrl(String url) {
    return url.startsWith("jdbc:tarn:");
  }

  @Override
  public String getDriverClass(String url, ClassLoader loader) {
    return "dev.tarn.jdbc.Driver";
  }

  @Override
  public boolean handlesDatabaseProductNameAndVersion(
      String name, String version, Connection connection) {
    return name.startsWith(Product.NAME + " ");
  }

  @Override
  public boolean detectUserRequiredByUrl(String url) {
    return false;
  }

  @Override
  public boolean detectPasswordRequiredByUrl(String url) {
    return false;
  }

  @Override
  public Database<?> createDatabase(
      Configuration configuration,
      JdbcConnectionFactory connections,
      StatementInterceptor interceptor) {
    return new MigratedWarehouse(configuration, connections, interceptor);
  }

  @Override
  public Parser createParser(
      Configuration configuration, ResourceProvider resources, ParsingContext context) {
    return new MigrationParser(configuration, context);
  }
}
