package dev.tarn.catalog;

import dev.tarn.api.DataType;
import dev.tarn.value.Values;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The value of a column in rows that were written before it was added.
 *
 * @param sql the expression that gave the value
 * @param type the column's type at that time; readers convert the value to the present type
 */
public record OldRowsDefault(String sql, DataType type, Object value) {
  public OldRowsDefault {
    type = type.erased();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OldRowsDefault that
        && sql.equals(that.sql)
        && type.equals(that.type)
        && Objects.equals(Values.key(value), Values.key(that.value));
  }

  @Override
  public int hashCode() {
    return Objects.hash(sql, type);
  }
}
