package dev.tarn.jdbc.connection;

import dev.tarn.jdbc.base.JdbcObject;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.jdbc.result.JdbcType;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;

/** A statement's parameters. As in Spark, each takes the type of its value; until then, STRING. */
final class TarnParameterMetaData extends JdbcObject implements ParameterMetaData {
  private final List<JdbcType> types;

  TarnParameterMetaData(List<JdbcType> types) {
    this.types = types;
  }

  private JdbcType type(int position) throws SQLException {
    return types.get(SqlErrors.index("parameter", position, types.size()));
  }

  @Override
  public int getParameterCount() {
    return types.size();
  }

  @Override
  public int isNullable(int position) {
    return parameterNullableUnknown;
  }

  @Override
  public int getParameterMode(int position) {
    return parameterModeIn;
  }

  @Override
  public boolean isSigned(int position) throws SQLException {
    return type(position).isNumber();
  }

  @Override
  public int getPrecision(int position) throws SQLException {
    return type(position).precision();
  }

  @Override
  public int getScale(int position) throws SQLException {
    return type(position).scale();
  }

  @Override
  public int getParameterType(int position) throws SQLException {
    return type(position).code();
  }

  @Override
  public String getParameterTypeName(int position) throws SQLException {
    return type(position).name();
  }

  @Override
  public String getParameterClassName(int position) throws SQLException {
    return type(position).javaClass().getName();
  }
}
