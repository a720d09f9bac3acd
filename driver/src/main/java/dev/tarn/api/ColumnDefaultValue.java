package dev.tarn.api;

import java.util.Objects;

/**
 * What a column gets when a write gives it no value.
 *
 * @param sql a constant expression in Spark SQL, such as {@code 'none'} or {@code current_date()}
 */
public record ColumnDefaultValue(String sql) {
  /** Checks that there is an expression. */
  public ColumnDefaultValue {
    Objects.requireNonNull(sql, "sql");
  }
}
