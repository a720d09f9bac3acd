package dev.tarn.jdbc.connection;

import dev.tarn.api.Quoting;
import dev.tarn.jdbc.base.JdbcObject;
import dev.tarn.jdbc.base.SqlErrors;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The options that a statement keeps between its runs. */
abstract class StatementOptions extends JdbcObject implements Statement {
  private long maxRows;
  private int timeoutSeconds;
  private int fetchSize;
  private boolean translatesEscapes = true;
  private boolean poolable;
  private boolean closeOnCompletion;

  abstract void checkOpen() throws SQLException;

  /** Returns a statement's text as the backend takes it. */
  final String nativeSql(@Nullable String sql) throws SQLException {
    String text = checkText(sql);
    return translatesEscapes ? SqlErrors.call(() -> Escapes.translate(text)) : text;
  }

  final String checkText(@Nullable String sql) throws SQLException {
    checkOpen();
    if (sql == null) {
      throw SqlErrors.misuse("The statement's text is null.");
    }
    return sql;
  }

  private void checkOption(String name, long value) throws SQLException {
    checkOpen();
    SqlErrors.checkNotNegative(name, value);
  }

  @Override
  public long getLargeMaxRows() {
    return maxRows;
  }

  @Override
  public void setLargeMaxRows(long rows) throws SQLException {
    checkOption("row limit", rows);
    maxRows = rows;
  }

  @Override
  public int getMaxRows() {
    return (int) Math.min(maxRows, Integer.MAX_VALUE);
  }

  @Override
  public void setMaxRows(int rows) throws SQLException {
    setLargeMaxRows(rows);
  }

  @Override
  public int getQueryTimeout() {
    return timeoutSeconds;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    checkOption("timeout", seconds);
    timeoutSeconds = seconds;
  }

  @Override
  public int getFetchSize() {
    return fetchSize;
  }

  /** JDBC makes this a hint. Rows always stream, in pieces that are sized in bytes. */
  @Override
  public void setFetchSize(int rows) throws SQLException {
    checkOption("fetch size", rows);
    fetchSize = rows;
  }

  @Override
  public int getMaxFieldSize() {
    return 0;
  }

  @Override
  public void setMaxFieldSize(int bytes) throws SQLException {
    checkOption("field size", bytes);
    if (bytes != 0) {
      throw SqlErrors.unsupported("Cutting values to a maximum field size");
    }
  }

  @Override
  public void setEscapeProcessing(boolean enable) throws SQLException {
    checkOpen();
    translatesEscapes = enable;
  }

  @Override
  public boolean isPoolable() {
    return poolable;
  }

  @Override
  public void setPoolable(boolean poolable) throws SQLException {
    checkOpen();
    this.poolable = poolable;
  }

  @Override
  public boolean isCloseOnCompletion() {
    return closeOnCompletion;
  }

  @Override
  public void closeOnCompletion() throws SQLException {
    checkOpen();
    closeOnCompletion = true;
  }

  @Override
  public int getFetchDirection() {
    return ResultSet.FETCH_FORWARD;
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    checkOpen();
    if (direction < ResultSet.FETCH_FORWARD || direction > ResultSet.FETCH_UNKNOWN) {
      throw SqlErrors.misuse(direction + " is not a fetch direction.");
    }
  }

  @Override
  public int getResultSetType() {
    return ResultSet.TYPE_FORWARD_ONLY;
  }

  @Override
  public int getResultSetConcurrency() {
    return ResultSet.CONCUR_READ_ONLY;
  }

  @Override
  public int getResultSetHoldability() {
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public void setCursorName(String name) throws SQLException {
    throw SqlErrors.unsupported("Naming a cursor");
  }

  @Override
  public String enquoteLiteral(String text) {
    return Quoting.string(text);
  }

  @Override
  public String enquoteNCharLiteral(String text) {
    return Quoting.string(text);
  }

  @Override
  public String enquoteIdentifier(String name, boolean always) {
    return always ? Quoting.name(name) : Quoting.nameIfNeeded(name);
  }
}
