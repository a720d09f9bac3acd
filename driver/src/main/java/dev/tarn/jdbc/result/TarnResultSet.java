package dev.tarn.jdbc.result;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructType;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.spi.Execution;
import dev.tarn.spi.Result;
import dev.tarn.value.RowCursor;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A result set's place in its rows. */
public final class TarnResultSet extends ColumnGetters {
  private final StructType columns;
  private final RowCursor cursor;
  private final Execution execution;
  private final @Nullable Statement statement;
  private final Runnable onClose;
  private final Map<String, Integer> positions = new HashMap<>();

  /** A copy of the current row while the cursor is one row ahead, and otherwise null. */
  private @Nullable Object @Nullable [] held;

  private boolean cursorOnRow;
  private boolean onRow;
  private long rowsRead;
  private int fetchSize;
  private @Nullable SQLException failure;
  private volatile boolean closed;

  /** Takes over the cursor and reads its first row, so that most errors come from the statement. */
  public TarnResultSet(
      Result.Rows rows, Execution execution, @Nullable Statement statement, Runnable onClose)
      throws SQLException {
    super(rows.columns(), rows.zone());
    this.columns = rows.columns();
    this.cursor = rows.cursor();
    this.execution = execution;
    this.statement = statement;
    this.onClose = onClose;
    this.held = new Object[0];
    advance();
  }

  /** Returns a result set that belongs to no statement. */
  public static ResultSet detached(Result.Rows rows) throws SQLException {
    return new TarnResultSet(rows, new Execution(), null, () -> {});
  }

  /** Returns a result with no columns and no rows. */
  public static Result.Rows noRows() {
    return new Result.Rows(StructType.of(), RowCursor.of(List.of()), ZoneOffset.UTC);
  }

  @Override
  public synchronized boolean next() throws SQLException {
    checkOpen();
    onRow = false;
    if (held != null) {
      held = null;
    } else if (cursorOnRow) {
      advance();
    }
    if (failure != null) {
      throw failure;
    }
    onRow = cursorOnRow;
    rowsRead += onRow ? 1 : 0;
    return onRow;
  }

  /** Moves the cursor, and frees what it holds as soon as it ends or fails. */
  private void advance() throws SQLException {
    cursorOnRow = false;
    try {
      execution.checkRunning();
      cursorOnRow = cursor.next();
    } catch (RuntimeException e) {
      failure = SqlErrors.translate(e);
      throw failure;
    } finally {
      if (!cursorOnRow) {
        SqlErrors.run(cursor::close);
      }
    }
  }

  @Override
  @Nullable Object current(int index) throws SQLException {
    if (!onRow) {
      checkOpen();
      throw SqlErrors.of(
          Condition.CURSOR_NOT_OPEN,
          "The result set is not on a row. Read values only after next() returns true.");
    }
    return held == null ? cursor.get(index) : held[index];
  }

  /** Returns the current row as SQL values, before any conversion for JDBC. */
  public List<@Nullable Object> row() throws SQLException {
    List<@Nullable Object> row = new ArrayList<>();
    for (int i = 1; i <= columns.fields().size(); i++) {
      row.add(sqlValue(i));
    }
    return row;
  }

  private void checkOpen() throws SQLException {
    if (closed) {
      throw SqlErrors.of(Condition.CURSOR_NOT_OPEN, "The result set is closed.");
    }
  }

  @Override
  public int findColumn(String label) throws SQLException {
    Integer position = positions.get(label);
    if (position == null) {
      List<String> names = columns.names();
      position =
          1
              + IntStream.range(0, names.size())
                  .filter(i -> names.get(i).equalsIgnoreCase(label))
                  .findFirst()
                  .orElseThrow(
                      () ->
                          SqlErrors.of(
                              Condition.UNRESOLVED_COLUMN,
                              "The result has no column "
                                  + Quoting.name(String.valueOf(label))
                                  + ". It has "
                                  + names
                                  + "."));
      positions.put(label, position);
    }
    return position;
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    checkOpen();
    return rowsRead == 0 && cursorOnRow;
  }

  @Override
  public boolean isFirst() throws SQLException {
    checkOpen();
    return onRow && rowsRead == 1;
  }

  @Override
  public synchronized boolean isLast() throws SQLException {
    checkOpen();
    if (onRow && held == null) {
      held = row().toArray();
      advance();
    }
    return onRow && !cursorOnRow;
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    checkOpen();
    return !onRow && rowsRead > 0;
  }

  @Override
  public int getRow() throws SQLException {
    checkOpen();
    return onRow ? (int) Math.min(rowsRead, Integer.MAX_VALUE) : 0;
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return new TarnResultSetMetaData(columns);
  }

  @Override
  public @Nullable Statement getStatement() throws SQLException {
    checkOpen();
    return statement;
  }

  /** Warnings belong to the statement, so that a tool that asks both prints each once. */
  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return null;
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
  }

  @Override
  public int getFetchSize() {
    return fetchSize;
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    SqlErrors.checkNotNegative("fetch size", rows);
    fetchSize = rows;
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() throws SQLException {
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      onRow = false;
      if (cursorOnRow) {
        SqlErrors.run(cursor::close);
      }
    }
    onClose.run();
  }
}
