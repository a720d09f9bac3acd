package dev.tarn.engine.spark.emit;

import dev.tarn.expression.SparkSql;

import dev.tarn.api.ArrayType;
import java.util.Arrays;
import java.math.BigDecimal;
import dev.tarn.value.CalendarInterval;
import dev.tarn.value.CastMode;
import java.util.Collections;
import java.util.stream.Collectors;
import dev.tarn.value.Conversions;
import dev.tarn.api.DataType;
import java.util.HexFormat;
import java.util.stream.IntStream;
import java.util.List;
import dev.tarn.value.MapValue;
import org.jspecify.annotations.Nullable;
import dev.tarn.api.SimpleType;
import dev.tarn.value.Values;
import java.time.ZoneOffset;

/** Writes values as constant expressions of exactly their type. */
public final class Literals {
  private static final long MICROS_PER_HOUR = 3_600_000_000L;

  private Literals() {}

  public static String of(DataType type, @Nullable Object value) {
    if (value == null) {
      return type == SimpleType.VOID ? "NULL" : SparkSql.cast("NULL", type);
    }
    return switch (type.kind()) {
      case VOID, BOOLEAN -> value.toString();
      case TINYINT -> integer(value, "Y");
      case SMALLINT -> integer(value, "S");
      case INT -> integer(value, "");
      case BIGINT -> integer(value, "L");
      case STRING -> SparkSql.string((String) value);
      case BINARY -> "X'" + HexFormat.of().formatHex((byte[]) value) + "'";
      case DATE -> "date_from_unix_date(" + value + ")";
      case TIMESTAMP -> "timestamp_micros(" + value + "L)";
      case FLOAT, DOUBLE, DECIMAL, TIMESTAMP_NTZ -> SparkSql.cast(SparkSql.string(text(type, value)), type);
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> "(" + text(type, value) + ")";
      case CALENDAR_INTERVAL -> calendarInterval((CalendarInterval) value);
      case ARRAY, MAP, STRUCT -> SparkSql.cast(nested(type, value), type);
    };
  }

  /** Returns the values of one row, separated by commas. */
  public static String row(List<DataType> types, List<@Nullable Object> values) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> of(types.get(i), values.get(i)))
        .collect(Collectors.joining(", "));
  }

  private static String integer(Object value, String suffix) {
    return ((Number) value).longValue() < 0 ? "(" + value + suffix + ")" : value + suffix;
  }

  private static String text(DataType type, Object value) {
    return String.valueOf(
        Conversions.converter(type, SimpleType.STRING, CastMode.ANSI, ZoneOffset.UTC).apply(value));
  }

  private static String calendarInterval(CalendarInterval interval) {
    return "make_interval(0, %s, 0, %s, %s, 0, %sBD)"
        .formatted(
            interval.months(),
            interval.days(),
            interval.micros() / MICROS_PER_HOUR,
            BigDecimal.valueOf(interval.micros() % MICROS_PER_HOUR, 6).toPlainString());
  }

  private static String nested(DataType type, Object value) {
    if (value instanceof MapValue map) {
      return IntStream.range(0, map.size())
          .mapToObj(i -> row(type.children(), Arrays.asList(map.keys().get(i), map.values().get(i))))
          .collect(Collectors.joining(", ", "map(", ")"));
    }
    List<@Nullable Object> parts = Values.list(value);
    return type instanceof ArrayType array
        ? "array(" + row(Collections.nCopies(parts.size(), array.elementType()), parts) + ")"
        : "struct(" + row(type.children(), parts) + ")";
  }
}
