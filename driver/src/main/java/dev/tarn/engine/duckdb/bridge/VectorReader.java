package dev.tarn.engine.duckdb.bridge;

import dev.tarn.api.DataType;
import dev.tarn.engine.duckdb.sql.ValueParser;
import dev.tarn.value.DateTimes;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** Reads values from DuckDB's vectors. */
public final class VectorReader {
  private VectorReader() {}

  /** Returns a value of a vector that was computed by {@link Wire#toJava}. */
  public static @Nullable Object read(DuckDBReadableVector vector, int row, DataType type) {
    if (vector.isNull(row)) {
      return null;
    }
    return switch (type.kind()) {
      case VOID -> null;
      case BOOLEAN -> vector.getBoolean(row);
      case TINYINT -> vector.getByte(row);
      case SMALLINT -> vector.getShort(row);
      case INT, YEAR_MONTH_INTERVAL -> vector.getInt(row);
      case BIGINT, DAY_TIME_INTERVAL -> vector.getLong(row);
      case FLOAT -> vector.getFloat(row);
      case DOUBLE -> vector.getDouble(row);
      case DECIMAL -> vector.getBigDecimal(row);
      case STRING -> vector.getString(row);
      case DATE -> (int) vector.getLocalDate(row).toEpochDay();
      case TIMESTAMP, TIMESTAMP_NTZ -> DateTimes.toMicros(vector.getLocalDateTime(row));
      case BINARY, ARRAY, MAP, STRUCT, CALENDAR_INTERVAL ->
          ValueParser.parse(type, vector.getString(row));
    };
  }
}
