package dev.tarn.jdbc.result;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructType;
import dev.tarn.jdbc.base.SqlErrors;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.MalformedURLException;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Map;
import java.util.Objects;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.jspecify.annotations.Nullable;

/** The getters that take a position. */
abstract class ColumnGetters extends LabelGetters {
  private final DataType[] types;
  private final JavaValues values;
  private boolean wasNull;

  ColumnGetters(StructType columns, ZoneId zone) {
    this.types = columns.children().toArray(DataType[]::new);
    this.values = new JavaValues(zone);
  }

  /** Returns a value of the current row. Columns count from 0. */
  abstract @Nullable Object current(int index) throws SQLException;

  private interface Conversion<T> {
    @Nullable T apply(JavaValues values, Object value, DataType type);
  }

  private <T> @Nullable T get(int column, Conversion<T> conversion) throws SQLException {
    int index = SqlErrors.index("column", column, types.length);
    try {
      Object value = current(index);
      wasNull = value == null;
      return value == null ? null : conversion.apply(values, value, types[index]);
    } catch (RuntimeException e) {
      throw SqlErrors.translate(e);
    }
  }

  final @Nullable Object sqlValue(int column) throws SQLException {
    return get(column, (java, value, type) -> value);
  }

  /** Returns the zone in which TIMESTAMP values are shown. */
  public ZoneId zone() {
    return values.zone();
  }

  private long integer(int column, long largest) throws SQLException {
    Long whole = get(column, (java, value, type) -> java.integer(value, type, largest));
    return whole == null ? 0 : whole;
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    return get(column, JavaValues::faithfulObject);
  }

  @Override
  public @Nullable Object getObject(int column, Map<String, Class<?>> map) throws SQLException {
    return getObject(column);
  }

  @Override
  @SuppressWarnings("unchecked") // Class.cast would refuse the boxed value of a primitive class.
  public <T> @Nullable T getObject(int column, Class<T> target) throws SQLException {
    return (T) get(column, (java, value, type) -> java.as(value, type, target));
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    return get(column, JavaValues::text);
  }

  @Override
  public @Nullable String getNString(int column) throws SQLException {
    return getString(column);
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    return Objects.equals(get(column, JavaValues::truth), true);
  }

  @Override
  public byte getByte(int column) throws SQLException {
    return (byte) integer(column, Byte.MAX_VALUE);
  }

  @Override
  public short getShort(int column) throws SQLException {
    return (short) integer(column, Short.MAX_VALUE);
  }

  @Override
  public int getInt(int column) throws SQLException {
    return (int) integer(column, Integer.MAX_VALUE);
  }

  @Override
  public long getLong(int column) throws SQLException {
    return integer(column, Long.MAX_VALUE);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    Float number = get(column, JavaValues::single);
    return number == null ? 0 : number;
  }

  @Override
  public double getDouble(int column) throws SQLException {
    Double number = get(column, JavaValues::floating);
    return number == null ? 0 : number;
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    return get(column, JavaValues::decimal);
  }

  @Deprecated
  @Override
  public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    return get(
        column,
        (java, value, type) -> java.decimal(value, type).setScale(scale, RoundingMode.HALF_UP));
  }

  @Override
  public byte @Nullable [] getBytes(int column) throws SQLException {
    return get(column, JavaValues::bytes);
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    return getDate(column, null);
  }

  @Override
  public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
    return get(column, (java, value, type) -> java.date(value, type, calendar));
  }

  @Override
  public @Nullable Time getTime(int column) throws SQLException {
    return getTime(column, null);
  }

  @Override
  public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
    return get(column, (java, value, type) -> java.time(value, type, calendar));
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return getTimestamp(column, null);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar)
      throws SQLException {
    return get(column, (java, value, type) -> java.timestamp(value, type, calendar));
  }

  @Override
  public @Nullable Array getArray(int column) throws SQLException {
    return getObject(column, Array.class);
  }

  @Override
  public @Nullable InputStream getBinaryStream(int column) throws SQLException {
    byte[] bytes = getBytes(column);
    return bytes == null ? null : new ByteArrayInputStream(bytes);
  }

  @Override
  public @Nullable InputStream getAsciiStream(int column) throws SQLException {
    String text = getString(column);
    if (text != null && !US_ASCII.newEncoder().canEncode(text)) {
      throw SqlErrors.of(
          Condition.CAST_INVALID_INPUT, "The text is not ASCII. Use getCharacterStream.");
    }
    return text == null ? null : new ByteArrayInputStream(text.getBytes(US_ASCII));
  }

  @Override
  public @Nullable Reader getCharacterStream(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : new StringReader(text);
  }

  @Override
  public @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return getCharacterStream(column);
  }

  @Override
  public @Nullable Blob getBlob(int column) throws SQLException {
    byte[] bytes = getBytes(column);
    return bytes == null ? null : new SerialBlob(bytes);
  }

  @Override
  public @Nullable Clob getClob(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : new SerialClob(text.toCharArray());
  }

  @Override
  public @Nullable URL getURL(int column) throws SQLException {
    String text = getString(column);
    try {
      return text == null ? null : new URL(text);
    } catch (MalformedURLException e) {
      throw SqlErrors.of(Condition.CAST_INVALID_INPUT, Quoting.string(text) + " is not a URL.");
    }
  }

  @Deprecated
  @Override
  public InputStream getUnicodeStream(int column) throws SQLException {
    throw SqlErrors.unsupported("getUnicodeStream");
  }

  @Override
  public NClob getNClob(int column) throws SQLException {
    throw SqlErrors.unsupported("NCLOB");
  }

  @Override
  public Ref getRef(int column) throws SQLException {
    throw SqlErrors.unsupported("REF");
  }

  @Override
  public RowId getRowId(int column) throws SQLException {
    throw SqlErrors.unsupported("ROWID");
  }

  @Override
  public SQLXML getSQLXML(int column) throws SQLException {
    throw SqlErrors.unsupported("SQLXML");
  }
}
