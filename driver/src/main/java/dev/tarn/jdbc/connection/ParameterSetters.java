package dev.tarn.jdbc.connection;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tarn.api.Condition;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.jdbc.result.SqlValues;
import dev.tarn.spi.TypedValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** JDBC's parameter setters, each in terms of {@link #bind}. */
abstract class ParameterSetters extends TarnStatement implements PreparedStatement {
  ParameterSetters(TarnConnection connection) {
    super(connection);
  }

  abstract void bind(int position, TypedValue value) throws SQLException;

  @Override
  public void setObject(int position, @Nullable Object value) throws SQLException {
    bind(position, SqlValues.of(value));
  }

  @Override
  public void setObject(int position, @Nullable Object value, int sqlType) throws SQLException {
    bind(position, SqlValues.of(value, sqlType, backend().state().zone()));
  }

  @Override
  public void setObject(int position, @Nullable Object value, int sqlType, int scaleOrLength)
      throws SQLException {
    if (value instanceof InputStream stream) {
      setObject(position, bytes(stream, scaleOrLength), sqlType);
    } else if (value instanceof Reader reader) {
      setObject(position, text(reader, scaleOrLength), sqlType);
    } else {
      TypedValue typed = SqlValues.of(value, sqlType, backend().state().zone());
      bind(
          position,
          (sqlType == Types.DECIMAL || sqlType == Types.NUMERIC)
                  && typed.value() instanceof BigDecimal decimal
              ? SqlValues.of(decimal.setScale(scaleOrLength, RoundingMode.HALF_UP))
              : typed);
    }
  }

  @Override
  public void setObject(int position, @Nullable Object value, SQLType sqlType) throws SQLException {
    setObject(position, value, sqlType.getVendorTypeNumber());
  }

  @Override
  public void setObject(int position, @Nullable Object value, SQLType sqlType, int scaleOrLength)
      throws SQLException {
    setObject(position, value, sqlType.getVendorTypeNumber(), scaleOrLength);
  }

  @Override
  public void setNull(int position, int sqlType) throws SQLException {
    bind(position, SqlValues.NULL);
  }

  @Override
  public void setNull(int position, int sqlType, String typeName) throws SQLException {
    bind(position, SqlValues.NULL);
  }

  @Override
  public void setBoolean(int position, boolean value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setByte(int position, byte value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setShort(int position, short value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setInt(int position, int value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setLong(int position, long value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setFloat(int position, float value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setDouble(int position, double value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setBigDecimal(int position, @Nullable BigDecimal value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setString(int position, @Nullable String value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setDate(int position, @Nullable Date value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setTime(int position, @Nullable Time value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setTimestamp(int position, @Nullable Timestamp value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setArray(int position, @Nullable Array value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setBlob(int position, @Nullable Blob value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setClob(int position, @Nullable Clob value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setNClob(int position, @Nullable NClob value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setURL(int position, @Nullable URL value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setNString(int position, @Nullable String value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setBytes(int position, byte @Nullable [] value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setDate(int position, @Nullable Date value, @Nullable Calendar calendar)
      throws SQLException {
    bind(position, value == null ? SqlValues.NULL : SqlValues.date(value, calendar));
  }

  @Override
  public void setTime(int position, @Nullable Time value, @Nullable Calendar calendar)
      throws SQLException {
    bind(position, value == null ? SqlValues.NULL : SqlValues.time(value, calendar));
  }

  @Override
  public void setTimestamp(int position, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    bind(position, value == null ? SqlValues.NULL : SqlValues.timestamp(value, calendar));
  }

  @Override
  public void setBinaryStream(int position, @Nullable InputStream value) throws SQLException {
    setObject(position, bytes(value, Long.MAX_VALUE));
  }

  @Override
  public void setBinaryStream(int position, @Nullable InputStream value, int length)
      throws SQLException {
    setObject(position, bytes(value, length));
  }

  @Override
  public void setBinaryStream(int position, @Nullable InputStream value, long length)
      throws SQLException {
    setObject(position, bytes(value, length));
  }

  @Override
  public void setBlob(int position, @Nullable InputStream value) throws SQLException {
    setObject(position, bytes(value, Long.MAX_VALUE));
  }

  @Override
  public void setBlob(int position, @Nullable InputStream value, long length) throws SQLException {
    setObject(position, bytes(value, length));
  }

  @Override
  public void setAsciiStream(int position, @Nullable InputStream value) throws SQLException {
    setObject(position, ascii(value, Long.MAX_VALUE));
  }

  @Override
  public void setAsciiStream(int position, @Nullable InputStream value, int length)
      throws SQLException {
    setObject(position, ascii(value, length));
  }

  @Override
  public void setAsciiStream(int position, @Nullable InputStream value, long length)
      throws SQLException {
    setObject(position, ascii(value, length));
  }

  @Override
  public void setCharacterStream(int position, @Nullable Reader value) throws SQLException {
    setObject(position, text(value, Long.MAX_VALUE));
  }

  @Override
  public void setCharacterStream(int position, @Nullable Reader value, int length)
      throws SQLException {
    setObject(position, text(value, length));
  }

  @Override
  public void setCharacterStream(int position, @Nullable Reader value, long length)
      throws SQLException {
    setObject(position, text(value, length));
  }

  @Override
  public void setNCharacterStream(int position, @Nullable Reader value) throws SQLException {
    setObject(position, text(value, Long.MAX_VALUE));
  }

  @Override
  public void setNCharacterStream(int position, @Nullable Reader value, long length)
      throws SQLException {
    setObject(position, text(value, length));
  }

  @Override
  public void setClob(int position, @Nullable Reader value) throws SQLException {
    setObject(position, text(value, Long.MAX_VALUE));
  }

  @Override
  public void setClob(int position, @Nullable Reader value, long length) throws SQLException {
    setObject(position, text(value, length));
  }

  @Override
  public void setNClob(int position, @Nullable Reader value) throws SQLException {
    setObject(position, text(value, Long.MAX_VALUE));
  }

  @Override
  public void setNClob(int position, @Nullable Reader value, long length) throws SQLException {
    setObject(position, text(value, length));
  }

  @Override
  public void setSQLXML(int position, @Nullable SQLXML value) throws SQLException {
    setObject(position, value == null ? null : value.getString());
  }

  @Override
  public void setRef(int position, Ref value) throws SQLException {
    throw SqlErrors.unsupported("REF");
  }

  @Override
  public void setRowId(int position, RowId value) throws SQLException {
    throw SqlErrors.unsupported("ROWID");
  }

  @Deprecated
  @Override
  public void setUnicodeStream(int position, InputStream value, int length) throws SQLException {
    throw SqlErrors.unsupported("setUnicodeStream");
  }

  private static byte @Nullable [] bytes(@Nullable InputStream stream, long length)
      throws SQLException {
    SqlErrors.checkNotNegative("length", length);
    try {
      return stream == null ? null : stream.readNBytes(narrow(length));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private static @Nullable String ascii(@Nullable InputStream stream, long length)
      throws SQLException {
    byte[] bytes = bytes(stream, length);
    try {
      return bytes == null ? null : US_ASCII.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw SqlErrors.of(
          Condition.CAST_INVALID_INPUT, "The stream is not ASCII. Use setCharacterStream.");
    }
  }

  private static @Nullable String text(@Nullable Reader reader, long length) throws SQLException {
    SqlErrors.checkNotNegative("length", length);
    if (reader == null) {
      return null;
    }
    StringBuilder text = new StringBuilder();
    char[] buffer = new char[8192];
    try {
      while (text.length() < length) {
        int count = reader.read(buffer, 0, (int) Math.min(buffer.length, length - text.length()));
        if (count < 0) {
          break;
        }
        text.append(buffer, 0, count);
      }
      return text.toString();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private static SQLException unreadable(IOException cause) {
    return SqlErrors.translate(
        Condition.STORAGE_FAILURE.error(
            "A parameter's stream could not be read: " + cause.getMessage(), cause));
  }
}
