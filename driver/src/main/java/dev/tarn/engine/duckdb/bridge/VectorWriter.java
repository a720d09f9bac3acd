package dev.tarn.engine.duckdb.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.SimpleType;
import dev.tarn.engine.duckdb.sql.DatetimeRange;
import dev.tarn.engine.duckdb.sql.ValuePrinter;
import dev.tarn.value.DateTimes;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Fills one of DuckDB's vectors. Text is handed over all at once, which is twice as fast. */
final class VectorWriter {

  private final DuckDBWritableVector vector;
  private final DataType type;
  private final byte[][] texts;

  VectorWriter(DuckDBWritableVector vector, DataType type) {
    this.vector = vector;
    this.type = type;
    boolean text = type == SimpleType.STRING || Wire.crossesAsText(type);
    this.texts = new byte[text ? (int) vector.rowCount() : 0][];
  }

  void set(int row, @Nullable Object value) {
    if (value == null) {
      vector.setNull(row);
      return;
    }
    switch (type.kind()) {
      case VOID -> vector.setNull(row);
      case BOOLEAN -> vector.setBoolean(row, (Boolean) value);
      case FLOAT, DOUBLE -> setDouble(row, ((Number) value).doubleValue());
      case DECIMAL -> vector.setBigDecimal(row, (BigDecimal) value);
      case STRING, BINARY, ARRAY, MAP, STRUCT, CALENDAR_INTERVAL ->
          texts[row] = ValuePrinter.print(type, value).getBytes(UTF_8);
      default -> setLong(row, ((Number) value).longValue());
    }
  }

  void setLong(int row, long value) {
    switch (type.kind()) {
      case TINYINT -> vector.setByte(row, (byte) value);
      case SMALLINT -> vector.setShort(row, (short) value);
      case INT, YEAR_MONTH_INTERVAL -> vector.setInt(row, (int) value);
      case DECIMAL ->
          vector.setBigDecimal(row, BigDecimal.valueOf(value, ((DecimalType) type).scale()));
      case DATE -> vector.setDate(row, LocalDate.ofEpochDay(DatetimeRange.checkDate(value)));
      case TIMESTAMP, TIMESTAMP_NTZ ->
          vector.setTimestamp(row, DateTimes.toLocalDateTime(DatetimeRange.checkTimestamp(value)));
      default -> vector.setLong(row, value);
    }
  }

  void setDouble(int row, double value) {
    if (type == SimpleType.FLOAT) {
      vector.setFloat(row, (float) value);
    } else {
      vector.setDouble(row, value);
    }
  }

  /** DuckDB takes only well-formed UTF-8, so bad bytes become the replacement character. */
  void setUtf8(int row, byte[] bytes, int offset, int length) {
    int allBits = 0;
    for (int i = offset; i < offset + length; i++) {
      allBits |= bytes[i];
    }
    boolean ascii = allBits >= 0;
    texts[row] =
        ascii
            ? Arrays.copyOfRange(bytes, offset, offset + length)
            : new String(bytes, offset, length, UTF_8).getBytes(UTF_8);
  }

  /** Completes the vector, of which this many rows have been set. */
  void finish(int rows) {
    if (texts.length > 0 && rows > 0) {
      vector.setStringUtf8Batch(0, Arrays.copyOf(texts, rows));
    }
  }
}
