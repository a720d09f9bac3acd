package dev.tarn.jdbc.base;

import java.sql.SQLException;
import java.sql.Wrapper;

/** A JDBC object that wraps nothing but itself. */
public abstract class JdbcObject implements Wrapper {
  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    if (!type.isInstance(this)) {
      throw SqlErrors.misuse("This object is not a " + type.getName() + ".");
    }
    return type.cast(this);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(this);
  }
}
