package dev.tarn.jdbc.result;

import dev.tarn.api.DataType;
import dev.tarn.api.StructType;
import dev.tarn.spi.TypedValue;
import dev.tarn.value.Values;
import java.sql.Struct;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A STRUCT value, which prints as Spark's text. */
final class TarnStruct implements Struct {
  private final List<@Nullable Object> fields;
  private final StructType type;
  private final JavaValues values;

  TarnStruct(List<@Nullable Object> fields, StructType type, JavaValues values) {
    this.fields = fields;
    this.type = type;
    this.values = values;
  }

  TypedValue typed() {
    return new TypedValue(type, fields);
  }

  @Override
  public String getSQLTypeName() {
    return type.sql();
  }

  @Override
  public @Nullable Object[] getAttributes() {
    List<DataType> types = type.children();
    return IntStream.range(0, fields.size())
        .mapToObj(i -> values.object(fields.get(i), types.get(i)))
        .toArray();
  }

  @Override
  public @Nullable Object[] getAttributes(Map<String, Class<?>> map) {
    return getAttributes();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TarnStruct struct
        && type.equals(struct.type)
        && Objects.equals(Values.key(fields), Values.key(struct.fields));
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(Values.key(fields));
  }

  @Override
  public String toString() {
    return values.text(fields, type);
  }
}
