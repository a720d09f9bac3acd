package dev.tarn.planner.schema;

import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.StructType;
import dev.tarn.value.DateTimes;
import dev.tarn.value.MapValue;
import dev.tarn.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Spark's types and values as Calcite's own engine takes them. It keeps time in milliseconds. */
final class CalciteForms {
  private CalciteForms() {}

  static RelDataType type(DataType type, RelDataTypeFactory types) {
    List<RelDataType> parts = type.children().stream().map(part -> type(part, types)).toList();
    RelDataType converted =
        switch (type.kind()) {
          case VOID, CALENDAR_INTERVAL -> types.createSqlType(SqlTypeName.ANY);
          case BOOLEAN, TINYINT, SMALLINT, BIGINT, DOUBLE, DATE ->
              types.createSqlType(SqlTypeName.valueOf(type.kind().name()));
          case INT -> types.createSqlType(SqlTypeName.INTEGER);
          case FLOAT -> types.createSqlType(SqlTypeName.REAL);
          case DECIMAL ->
              types.createSqlType(
                  SqlTypeName.DECIMAL,
                  ((DecimalType) type).precision(),
                  ((DecimalType) type).scale());
          case STRING -> types.createSqlType(SqlTypeName.VARCHAR);
          case BINARY -> types.createSqlType(SqlTypeName.VARBINARY);
          case TIMESTAMP -> types.createSqlType(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE, 3);
          case TIMESTAMP_NTZ -> types.createSqlType(SqlTypeName.TIMESTAMP, 3);
          case YEAR_MONTH_INTERVAL ->
              types.createSqlIntervalType(
                  new SqlIntervalQualifier(TimeUnit.YEAR, TimeUnit.MONTH, SqlParserPos.ZERO));
          case DAY_TIME_INTERVAL ->
              types.createSqlIntervalType(
                  new SqlIntervalQualifier(TimeUnit.DAY, TimeUnit.SECOND, SqlParserPos.ZERO));
          case ARRAY -> types.createArrayType(parts.get(0), -1);
          case MAP -> types.createMapType(parts.get(0), parts.get(1));
          case STRUCT -> types.createStructType(parts, ((StructType) type).names());
        };
    return types.createTypeWithNullability(converted, true);
  }

  static @Nullable Object value(@Nullable Object value, DataType type) {
    if (value == null) {
      return null;
    }
    List<DataType> parts = type.children();
    return switch (type.kind()) {
      case BINARY -> new ByteString((byte[]) value);
      case TIMESTAMP, TIMESTAMP_NTZ, DAY_TIME_INTERVAL ->
          Math.floorDiv((Long) value, DateTimes.MICROS_PER_MILLI);
      case ARRAY ->
          Values.list(value).stream().map(element -> value(element, parts.get(0))).toList();
      case STRUCT ->
          IntStream.range(0, parts.size())
              .mapToObj(i -> value(Values.list(value).get(i), parts.get(i)))
              .toArray();
      case MAP -> {
        MapValue map = (MapValue) value;
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        IntStream.range(0, map.size())
            .forEach(
                i ->
                    entries.put(
                        value(map.keys().get(i), parts.get(0)),
                        value(map.values().get(i), parts.get(1))));
        yield entries;
      }
      default -> value;
    };
  }
}
