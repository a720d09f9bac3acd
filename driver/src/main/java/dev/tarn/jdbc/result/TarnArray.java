package dev.tarn.jdbc.result;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.spi.Result;
import dev.tarn.spi.TypedValue;
import dev.tarn.value.RowCursor;
import dev.tarn.value.Values;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An ARRAY value, which prints as Spark's text. */
final class TarnArray implements Array {
  private final List<@Nullable Object> elements;
  private final ArrayType type;
  private final JavaValues values;

  TarnArray(List<@Nullable Object> elements, ArrayType type, JavaValues values) {
    this.elements = elements;
    this.type = type;
    this.values = values;
  }

  TypedValue typed() {
    return new TypedValue(type, elements);
  }

  /** Returns the elements as a Java array of this class, which may be primitive. */
  Object toArray(Class<?> elementClass) {
    Object array = java.lang.reflect.Array.newInstance(elementClass, elements.size());
    for (int i = 0; i < elements.size(); i++) {
      Object element = elements.get(i);
      if (element != null) {
        java.lang.reflect.Array.set(array, i, values.as(element, type.elementType(), elementClass));
      } else if (elementClass.isPrimitive()) {
        throw Condition.CAST_INVALID_INPUT.error(
            "An array that holds NULL cannot be given as " + elementClass + "[].");
      }
    }
    return array;
  }

  private TarnArray slice(long position, int count) throws SQLException {
    SqlErrors.checkNotNegative("count", count);
    if (position < 1 || position > elements.size() + 1L) {
      throw SqlErrors.of(
          Condition.INVALID_INDEX,
          "An array of " + elements.size() + " has no element " + position + ".");
    }
    int end = (int) Math.min(position - 1 + count, elements.size());
    return new TarnArray(elements.subList((int) position - 1, end), type, values);
  }

  @Override
  public String getBaseTypeName() {
    return JdbcType.of(type.elementType()).name();
  }

  @Override
  public int getBaseType() {
    return JdbcType.of(type.elementType()).code();
  }

  @Override
  public Object getArray() {
    return toArray(JdbcType.of(type.elementType()).javaClass());
  }

  @Override
  public Object getArray(Map<String, Class<?>> map) {
    return getArray();
  }

  @Override
  public Object getArray(long position, int count) throws SQLException {
    return slice(position, count).getArray();
  }

  @Override
  public Object getArray(long position, int count, Map<String, Class<?>> map) throws SQLException {
    return getArray(position, count);
  }

  @Override
  public ResultSet getResultSet() throws SQLException {
    return getResultSet(1, elements.size());
  }

  @Override
  public ResultSet getResultSet(Map<String, Class<?>> map) throws SQLException {
    return getResultSet();
  }

  @Override
  public ResultSet getResultSet(long position, int count) throws SQLException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Object element : slice(position, count).elements) {
      rows.add(Arrays.asList((int) position + rows.size(), element));
    }
    StructType columns =
        StructType.of(
            new StructField("INDEX", SimpleType.INT), new StructField("VALUE", type.elementType()));
    return TarnResultSet.detached(new Result.Rows(columns, RowCursor.of(rows), values.zone()));
  }

  @Override
  public ResultSet getResultSet(long position, int count, Map<String, Class<?>> map)
      throws SQLException {
    return getResultSet(position, count);
  }

  @Override
  public void free() {}

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TarnArray array
        && type.equals(array.type)
        && Objects.equals(Values.key(elements), Values.key(array.elements));
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(Values.key(elements));
  }

  @Override
  public String toString() {
    return values.text(elements, type);
  }
}
