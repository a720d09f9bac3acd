package dev.tarn.jdbc.result;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.MapType;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.spi.TypedValue;
import dev.tarn.value.MapValue;
import dev.tarn.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives Java's arrays, collections and maps, and JDBC's structs, as SQL values. */
final class NestedValues {
  private NestedValues() {}

  static TypedValue of(Object object) throws SQLException {
    if (object instanceof TarnArray array) {
      return array.typed();
    } else if (object instanceof TarnStruct struct) {
      return struct.typed();
    } else if (object instanceof TarnMap map) {
      return map.typed();
    } else if (object instanceof Array array) {
      return of(array.getArray());
    } else if (object instanceof Struct struct) {
      return struct(struct.getAttributes());
    } else if (object instanceof Collection<?> elements) {
      return array(elements);
    } else if (object instanceof Map<?, ?> map) {
      return map(map);
    } else if (object.getClass().isArray()) {
      return array(
          IntStream.range(0, java.lang.reflect.Array.getLength(object))
              .mapToObj(i -> java.lang.reflect.Array.get(object, i))
              .toList());
    }
    throw SqlErrors.of(
        Condition.CAST_INVALID_INPUT,
        "No SQL type holds a " + object.getClass().getName() + ". Convert it first.");
  }

  /** The fields are named as Spark names those of {@code struct(1, 2)}. */
  static TypedValue struct(Object[] attributes) throws SQLException {
    List<StructField> fields = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    for (Object attribute : attributes) {
      TypedValue typed = SqlValues.of(attribute);
      fields.add(new StructField("col" + (fields.size() + 1), typed.type()));
      values.add(typed.value());
    }
    return new TypedValue(new StructType(fields), values);
  }

  private static TypedValue array(Collection<?> objects) throws SQLException {
    Elements elements = elements(objects);
    return new TypedValue(new ArrayType(elements.type()), elements.values());
  }

  private static TypedValue map(Map<?, ?> map) throws SQLException {
    Elements keys = elements(map.keySet());
    Elements values = elements(map.values());
    if (keys.values().stream().anyMatch(Objects::isNull)) {
      throw SqlErrors.of(Condition.NULL_MAP_KEY, "A map's key cannot be NULL.");
    }
    return new TypedValue(
        new MapType(keys.type(), values.type()), new MapValue(keys.values(), values.values()));
  }

  private record Elements(DataType type, List<@Nullable Object> values) {}

  private static Elements elements(Collection<?> objects) throws SQLException {
    DataType common = SimpleType.VOID;
    List<@Nullable Object> values = new ArrayList<>();
    for (Object object : objects) {
      TypedValue typed = SqlValues.of(object);
      common = common(common, typed.type());
      values.add(typed.value());
    }
    return new Elements(common, rescale(values, common));
  }

  /** Only what Java's classes cannot state is filled in: a NULL's type and a decimal's digits. */
  private static DataType common(DataType left, DataType right) {
    if (left.equals(right) || right == SimpleType.VOID) {
      return left;
    } else if (left == SimpleType.VOID) {
      return right;
    } else if (left instanceof DecimalType a && right instanceof DecimalType b) {
      int scale = Math.max(a.scale(), b.scale());
      return new DecimalType(
          Math.max(a.precision() - a.scale(), b.precision() - b.scale()) + scale, scale);
    } else if (left instanceof ArrayType a && right instanceof ArrayType b) {
      return new ArrayType(common(a.elementType(), b.elementType()));
    } else if (left instanceof MapType a && right instanceof MapType b) {
      return new MapType(common(a.keyType(), b.keyType()), common(a.valueType(), b.valueType()));
    } else if (left instanceof StructType a
        && right instanceof StructType b
        && a.names().equals(b.names())) {
      return new StructType(
          IntStream.range(0, a.fields().size())
              .mapToObj(
                  i -> a.fields().get(i).withType(common(a.children().get(i), b.children().get(i))))
              .toList());
    }
    throw Condition.CAST_INVALID_INPUT.error(
        "One collection holds both "
            + left.sql()
            + " and "
            + right.sql()
            + ". Give its elements one class.");
  }

  private static List<@Nullable Object> rescale(List<@Nullable Object> values, DataType type) {
    return values.stream().map(value -> rescaleOne(value, type)).toList();
  }

  private static @Nullable Object rescaleOne(@Nullable Object value, DataType type) {
    if (value == null) {
      return null;
    } else if (type instanceof DecimalType decimal) {
      return ((BigDecimal) value).setScale(decimal.scale(), RoundingMode.UNNECESSARY);
    } else if (type instanceof ArrayType array) {
      return rescale(Values.list(value), array.elementType());
    } else if (type instanceof MapType map && value instanceof MapValue entries) {
      return new MapValue(
          rescale(entries.keys(), map.keyType()), rescale(entries.values(), map.valueType()));
    } else if (type instanceof StructType) {
      List<DataType> types = type.children();
      return IntStream.range(0, types.size())
          .mapToObj(i -> rescaleOne(Values.list(value).get(i), types.get(i)))
          .toList();
    }
    return value;
  }
}
