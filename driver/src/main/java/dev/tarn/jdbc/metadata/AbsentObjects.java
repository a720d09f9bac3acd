package dev.tarn.jdbc.metadata;

import java.sql.ResultSet;
import java.sql.SQLException;

/** The listings of what a warehouse never has, such as keys, indexes and procedures. */
abstract class AbsentObjects extends Capabilities {
  @Override
  public ResultSet getCatalogs() throws SQLException {
    return Layout.CATALOGS.empty();
  }

  @Override
  public ResultSet getProcedures(String catalog, String schema, String name) throws SQLException {
    return Layout.PROCEDURES.empty();
  }

  @Override
  public ResultSet getProcedureColumns(String catalog, String schema, String name, String column)
      throws SQLException {
    return Layout.PROCEDURE_COLUMNS.empty();
  }

  @Override
  public ResultSet getFunctionColumns(String catalog, String schema, String name, String column)
      throws SQLException {
    return Layout.FUNCTION_COLUMNS.empty();
  }

  @Override
  public ResultSet getColumnPrivileges(String catalog, String schema, String table, String column)
      throws SQLException {
    return Layout.COLUMN_PRIVILEGES.empty();
  }

  @Override
  public ResultSet getTablePrivileges(String catalog, String schema, String table)
      throws SQLException {
    return Layout.TABLE_PRIVILEGES.empty();
  }

  @Override
  public ResultSet getBestRowIdentifier(
      String catalog, String schema, String table, int scope, boolean nullable)
      throws SQLException {
    return Layout.ROW_IDENTIFIERS.empty();
  }

  @Override
  public ResultSet getVersionColumns(String catalog, String schema, String table)
      throws SQLException {
    return Layout.ROW_IDENTIFIERS.empty();
  }

  @Override
  public ResultSet getPseudoColumns(String catalog, String schema, String table, String column)
      throws SQLException {
    return Layout.PSEUDO_COLUMNS.empty();
  }

  @Override
  public ResultSet getPrimaryKeys(String catalog, String schema, String table) throws SQLException {
    return Layout.PRIMARY_KEYS.empty();
  }

  @Override
  public ResultSet getImportedKeys(String catalog, String schema, String table)
      throws SQLException {
    return Layout.FOREIGN_KEYS.empty();
  }

  @Override
  public ResultSet getExportedKeys(String catalog, String schema, String table)
      throws SQLException {
    return Layout.FOREIGN_KEYS.empty();
  }

  @Override
  public ResultSet getCrossReference(
      String parentCatalog,
      String parentSchema,
      String parentTable,
      String catalog,
      String schema,
      String table)
      throws SQLException {
    return Layout.FOREIGN_KEYS.empty();
  }

  @Override
  public ResultSet getIndexInfo(
      String catalog, String schema, String table, boolean unique, boolean approximate)
      throws SQLException {
    return Layout.INDEXES.empty();
  }

  @Override
  public ResultSet getUDTs(String catalog, String schema, String name, int[] types)
      throws SQLException {
    return Layout.USER_TYPES.empty();
  }

  @Override
  public ResultSet getSuperTypes(String catalog, String schema, String name) throws SQLException {
    return Layout.SUPER_TYPES.empty();
  }

  @Override
  public ResultSet getSuperTables(String catalog, String schema, String table) throws SQLException {
    return Layout.SUPER_TABLES.empty();
  }

  @Override
  public ResultSet getAttributes(String catalog, String schema, String type, String name)
      throws SQLException {
    return Layout.ATTRIBUTES.empty();
  }

  @Override
  public ResultSet getClientInfoProperties() throws SQLException {
    return Layout.CLIENT_INFO.empty();
  }
}
