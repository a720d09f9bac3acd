package dev.tarn.jdbc.result;

import dev.tarn.api.MapType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.jdbc.base.JdbcObject;
import dev.tarn.jdbc.base.SqlErrors;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/** The columns of a result. */
public final class TarnResultSetMetaData extends JdbcObject implements ResultSetMetaData {
  private final List<StructField> fields;
  private final List<JdbcType> types;

  public TarnResultSetMetaData(StructType columns) {
    this.fields = columns.fields();
    this.types = columns.children().stream().map(JdbcType::of).toList();
  }

  public StructType columns() {
    return new StructType(fields);
  }

  private StructField field(int column) throws SQLException {
    return fields.get(SqlErrors.index("column", column, fields.size()));
  }

  private JdbcType type(int column) throws SQLException {
    return types.get(SqlErrors.index("column", column, types.size()));
  }

  @Override
  public int getColumnCount() {
    return fields.size();
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return field(column).name();
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    return field(column).name();
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return field(column).nullable() ? columnNullable : columnNoNulls;
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return type(column).code();
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return type(column).name();
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return type(column).javaClass().getName();
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return type(column).precision();
  }

  @Override
  public int getScale(int column) throws SQLException {
    return type(column).scale();
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    return type(column).displaySize();
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    return type(column).isNumber();
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    return type(column).isText();
  }

  @Override
  public boolean isSearchable(int column) throws SQLException {
    return !field(column).dataType().contains(MapType.class::isInstance);
  }

  @Override
  public boolean isAutoIncrement(int column) {
    return false;
  }

  @Override
  public boolean isCurrency(int column) {
    return false;
  }

  /** Editors offer to change a cell, by an UPDATE of their own, only if this is false. */
  @Override
  public boolean isReadOnly(int column) {
    return false;
  }

  @Override
  public boolean isWritable(int column) {
    return true;
  }

  @Override
  public boolean isDefinitelyWritable(int column) {
    return false;
  }

  @Override
  public String getCatalogName(int column) {
    return "";
  }

  @Override
  public String getSchemaName(int column) {
    return "";
  }

  @Override
  public String getTableName(int column) {
    return "";
  }
}
