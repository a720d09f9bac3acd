package dev.tarn.table;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.FieldIdentity;
import dev.tarn.catalog.OldRowsDefault;
import dev.tarn.format.FileColumn;
import dev.tarn.value.CastMode;
import dev.tarn.value.Conversions;
import dev.tarn.value.MapValue;
import dev.tarn.value.Values;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table's data columns as its files know them. */
public final class FileColumns {
  private FileColumns() {}

  public static List<FileColumn> of(List<ColumnDefinition> columns) {
    return columns.stream().map(FileColumns::of).toList();
  }

  private static FileColumn of(ColumnDefinition column) {
    DataType type = FieldIdentity.storedType(column.type());
    OldRowsDefault old = column.oldRowsDefault();
    return new FileColumn(
        column.storedName(),
        column.position(),
        type,
        old == null ? null : evolve(old.value(), old.type(), type));
  }

  /**
   * Converts a value as a file's would be: fields are matched by stored name, and the rest is
   * widened.
   */
  private static @Nullable Object evolve(@Nullable Object value, DataType from, DataType to) {
    if (value == null || from.equals(to)) {
      return value;
    } else if (from instanceof StructType before && to instanceof StructType after) {
      List<@Nullable Object> fields = new ArrayList<>();
      for (StructField field : after.fields()) {
        int index = before.names().indexOf(field.name());
        fields.add(
            index < 0
                ? null
                : evolve(
                    Values.list(value).get(index), before.children().get(index), field.dataType()));
      }
      return fields;
    } else if (from instanceof ArrayType before && to instanceof ArrayType after) {
      return evolveAll(Values.list(value), before.elementType(), after.elementType());
    } else if (value instanceof MapValue map
        && from instanceof MapType before
        && to instanceof MapType after) {
      return new MapValue(
          map.keys().stream()
              .map(key -> Objects.requireNonNull(evolve(key, before.keyType(), after.keyType())))
              .toList(),
          evolveAll(map.values(), before.valueType(), after.valueType()));
    }
    return Conversions.converter(from, to, CastMode.ANSI, ZoneOffset.UTC).apply(value);
  }

  private static List<@Nullable Object> evolveAll(
      List<@Nullable Object> values, DataType from, DataType to) {
    List<@Nullable Object> evolved = new ArrayList<>();
    values.forEach(value -> evolved.add(evolve(value, from, to)));
    return evolved;
  }
}
