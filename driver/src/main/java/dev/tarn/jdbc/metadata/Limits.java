package dev.tarn.jdbc.metadata;

import dev.tarn.jdbc.base.JdbcObject;
import java.sql.DatabaseMetaData;

/** The sizes that JDBC asks about, none of which Tarn fixes. */
abstract class Limits extends JdbcObject implements DatabaseMetaData {
  private static final int NO_LIMIT = 0;

  @Override
  public int getMaxBinaryLiteralLength() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxCharLiteralLength() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxColumnNameLength() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxColumnsInGroupBy() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxColumnsInIndex() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxColumnsInOrderBy() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxColumnsInSelect() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxColumnsInTable() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxConnections() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxCursorNameLength() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxIndexLength() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxSchemaNameLength() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxProcedureNameLength() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxCatalogNameLength() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxRowSize() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxStatementLength() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxStatements() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxTableNameLength() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxTablesInSelect() {
    return NO_LIMIT;
  }

  @Override
  public int getMaxUserNameLength() {
    return NO_LIMIT;
  }
}
