package dev.tarn.integration.flyway;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.flywaydb.core.internal.database.base.Schema;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

/** One of Tarn's databases as Flyway's schema. */
final class MigratedDatabase extends Schema<MigratedWarehouse, MigratedTable> {
  MigratedDatabase(JdbcTemplate jdbc, MigratedWarehouse warehouse, String name) {
    super(jdbc, warehouse, name);
  }

  @Override
  protected boolean doExists() throws SQLException {
    return jdbcTemplate.queryForStringList("SHOW DATABASES").stream()
        .anyMatch(name::equalsIgnoreCase);
  }

  @Override
  protected boolean doEmpty() throws SQLException {
    return names("TABLE", "VIEW").isEmpty();
  }

  @Override
  protected void doCreate() throws SQLException {
    jdbcTemplate.execute("CREATE DATABASE IF NOT EXISTS " + this);
  }

  @Override
  protected void doDrop() throws SQLException {
    jdbcTemplate.execute("DROP DATABASE " + this + " CASCADE");
  }

  @Override
  protected void doClean() throws SQLException {
    for (String view : names("VIEW")) {
      jdbcTemplate.execute("DROP VIEW " + database.quote(name, view));
    }
    Stream.of(doAllTables()).forEach(MigratedTable::drop);
  }

  @Override
  protected MigratedTable[] doAllTables() throws SQLException {
    return names("TABLE").stream().map(this::getTable).toArray(MigratedTable[]::new);
  }

  @Override
  public MigratedTable getTable(String table) {
    return new MigratedTable(jdbcTemplate, database, this, table);
  }

  List<String> names(String... types) throws SQLException {
    List<String> names = new ArrayList<>();
    try (ResultSet tables =
        jdbcTemplate
            .getConnection()
            .getMetaData()
            .getTables(null, name.replace("_", "\\_"), null, types)) {
      while (tables.next()) {
        names.add(tables.getString("TABLE_NAME"));
      }
    }
    return names;
  }
}
