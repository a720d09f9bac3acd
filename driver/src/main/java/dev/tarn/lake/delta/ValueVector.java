package dev.tarn.lake.delta;

import static java.util.Objects.requireNonNull;

import dev.tarn.value.MapValue;
import dev.tarn.value.Values;
import io.delta.kernel.data.ArrayValue;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructType;
import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows Tarn's values to Kernel, in the few types that actions have. */
final class ValueVector implements ColumnVector {
  private final DataType type;
  private final List<? extends @Nullable Object> values;

  ValueVector(DataType type, List<? extends @Nullable Object> values) {
    this.type = type;
    this.values = values;
  }

  @Nullable Object value(int row) {
    return values.get(row);
  }

  @Override
  public DataType getDataType() {
    return type;
  }

  @Override
  public int getSize() {
    return values.size();
  }

  @Override
  public void close() {}

  @Override
  public boolean isNullAt(int row) {
    return values.get(row) == null;
  }

  @Override
  public boolean getBoolean(int row) {
    return (Boolean) require(row);
  }

  @Override
  public int getInt(int row) {
    return (Integer) require(row);
  }

  @Override
  public long getLong(int row) {
    return (Long) require(row);
  }

  @Override
  public @Nullable String getString(int row) {
    return (String) values.get(row);
  }

  @Override
  public @Nullable ArrayValue getArray(int row) {
    return isNullAt(row)
        ? null
        : new Elements(
            new ValueVector(((ArrayType) type).getElementType(), Values.list(require(row))));
  }

  @Override
  public io.delta.kernel.data.MapValue getMap(int row) {
    MapValue map =
        values.get(row) instanceof MapValue present ? present : new MapValue(List.of(), List.of());
    return new Entries(
        new ValueVector(((MapType) type).getKeyType(), map.keys()),
        new ValueVector(((MapType) type).getValueType(), map.values()));
  }

  @Override
  public ColumnVector getChild(int field) {
    return new ValueVector(
        ((StructType) type).at(field).getDataType(),
        new AbstractList<@Nullable Object>() {
          @Override
          public @Nullable Object get(int row) {
            return isNullAt(row) ? null : Values.list(require(row)).get(field);
          }

          @Override
          public int size() {
            return values.size();
          }
        });
  }

  private Object require(int row) {
    return requireNonNull(values.get(row), "an action lacks a field that it must have");
  }

  private record Elements(ColumnVector getElements) implements ArrayValue {
    @Override
    public int getSize() {
      return getElements.getSize();
    }
  }

  private record Entries(ColumnVector getKeys, ColumnVector getValues)
      implements io.delta.kernel.data.MapValue {
    @Override
    public int getSize() {
      return getKeys.getSize();
    }
  }
}
