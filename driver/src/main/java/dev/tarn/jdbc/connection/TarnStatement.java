package dev.tarn.jdbc.connection;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.jdbc.result.TarnResultSet;
import dev.tarn.spi.Backend;
import dev.tarn.spi.BatchEntry;
import dev.tarn.spi.Execution;
import dev.tarn.spi.Parameters;
import dev.tarn.spi.Result;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Runs statements, one at a time, and holds the result of the last. */
class TarnStatement extends StatementOptions {
  private final TarnConnection connection;
  private final List<BatchEntry> batch = new ArrayList<>();
  private volatile Execution execution = new Execution();
  private volatile @Nullable Execution preparing;
  private volatile @Nullable TarnResultSet resultSet;
  private volatile boolean closed;
  private long updateCount = -1;
  private KeyRows keyRows = KeyRows.ALL;
  private List<Execution.Warning> clearedWarnings = List.of();

  TarnStatement(TarnConnection connection) {
    this.connection = connection;
  }

  final Backend backend() {
    return connection.backend();
  }

  @Override
  final void checkOpen() throws SQLException {
    connection.checkOpen();
    if (closed) {
      throw SqlErrors.misuse("The statement is closed. Create another.");
    }
  }

  /** Drops the last result, and begins the run that cancel, the timeout and warnings refer to. */
  private Execution begin() throws SQLException {
    checkOpen();
    dropResult();
    clearedWarnings = List.of();
    execution = new Execution();
    // Another thread may have closed the statement, and canceled the run before this one.
    checkOpen();
    return execution;
  }

  /** Parses or plans without running. Cancel and the timeout apply, and the last result stays. */
  final <T> T prepare(Function<Execution, T> work) throws SQLException {
    Execution started = new Execution();
    preparing = started;
    try {
      checkOpen();
      return SqlErrors.call(
          () -> QueryTimer.limitCall(started, getQueryTimeout(), () -> work.apply(started)));
    } finally {
      preparing = null;
    }
  }

  private Result timed(Supplier<Result> work) throws SQLException {
    return SqlErrors.call(() -> QueryTimer.limit(execution, getQueryTimeout(), work));
  }

  /** Runs a statement, and returns whether it gave rows. */
  final boolean run(String sql, Parameters parameters) throws SQLException {
    Execution run = begin();
    Result result = timed(() -> backend().execute(sql, parameters, getLargeMaxRows(), run));
    if (result instanceof Result.Rows rows) {
      keep(rows);
      return true;
    }
    updateCount = ((Result.Count) result).rows();
    return false;
  }

  private ResultSet keep(Result.Rows rows) throws SQLException {
    TarnResultSet kept = new TarnResultSet(rows, execution, this, this::resultClosed);
    resultSet = kept;
    if (closed) {
      // Another thread closed the statement while it ran.
      kept.close();
    }
    return kept;
  }

  /** A statement without rows has taken effect by now, so it gets an empty result, not an error. */
  final ResultSet asRows() throws SQLException {
    ResultSet rows = resultSet;
    return rows == null ? keep(TarnResultSet.noRows()) : rows;
  }

  /** Commands such as SET give rows in Spark, which a caller who wants a count does not miss. */
  final long asCount() throws SQLException {
    long count = Math.max(updateCount, 0);
    dropResult();
    updateCount = count;
    return count;
  }

  private void dropResult() throws SQLException {
    ResultSet last = resultSet;
    resultSet = null;
    updateCount = -1;
    if (last != null) {
      last.close();
    }
  }

  private void resultClosed() {
    if (isCloseOnCompletion() && resultSet != null) {
      markClosed();
    }
  }

  private void markClosed() {
    closed = true;
    connection.forget(this);
  }

  static int narrow(long count) {
    return (int) Math.min(count, Integer.MAX_VALUE);
  }

  final void addBatch(BatchEntry entry) {
    batch.add(entry);
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    returnKeys(KeyRows.ALL);
    return run(nativeSql(sql), Parameters.NONE);
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    execute(sql);
    return asRows();
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    execute(sql);
    return asCount();
  }

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return narrow(executeLargeUpdate(sql));
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    addBatch(new BatchEntry(nativeSql(sql), Parameters.NONE));
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    batch.clear();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    Execution run = begin();
    LongStream.Builder counts = LongStream.builder();
    try {
      timed(
          () -> {
            backend().executeBatch(batch, run, counts);
            return Result.DONE;
          });
      return counts.build().toArray();
    } catch (SQLException e) {
      throw new BatchUpdateException(
          e.getMessage(), e.getSQLState(), 0, counts.build().toArray(), e);
    } finally {
      batch.clear();
    }
  }

  @Override
  public int[] executeBatch() throws SQLException {
    return Arrays.stream(executeLargeBatch()).mapToInt(TarnStatement::narrow).toArray();
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    checkOpen();
    return resultSet;
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    checkOpen();
    return updateCount;
  }

  @Override
  public int getUpdateCount() throws SQLException {
    return narrow(getLargeUpdateCount());
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    checkOpen();
    dropResult();
    return false;
  }

  @Override
  public boolean getMoreResults(int current) throws SQLException {
    if (current == KEEP_CURRENT_RESULT) {
      throw SqlErrors.unsupported("Keeping several results of one statement open");
    }
    return getMoreResults();
  }

  @Override
  public void cancel() throws SQLException {
    TarnException reason = Condition.QUERY_CANCELED.error("The statement was canceled.");
    Execution preparation = preparing;
    if (preparation != null) {
      SqlErrors.run(() -> preparation.stop(reason));
    }
    SqlErrors.run(() -> execution.stop(reason));
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return SqlErrors.chain(
        execution.warnings().stream()
            .filter(warning -> !clearedWarnings.contains(warning))
            .toList());
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
    clearedWarnings = execution.warnings();
  }

  @Override
  public Connection getConnection() throws SQLException {
    checkOpen();
    return connection;
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() throws SQLException {
    if (!closed) {
      markClosed();
      // Another thread may be waiting for this statement or for its next row.
      cancel();
      dropResult();
    }
  }

  /** The values that the last run drew for identity columns, whether or not they were asked for. */
  @Override
  public ResultSet getGeneratedKeys() throws SQLException {
    checkOpen();
    return TarnResultSet.detached(keyRows.of(execution.generatedKeys()));
  }

  final void returnKeys(KeyRows wanted) {
    keyRows = wanted;
  }

  private <T> T withKeys(T outcome, KeyRows wanted) {
    returnKeys(wanted);
    return outcome;
  }

  @Override
  public boolean execute(String sql, int keys) throws SQLException {
    return execute(sql);
  }

  @Override
  public boolean execute(String sql, int[] keys) throws SQLException {
    return withKeys(execute(sql), KeyRows.at(keys));
  }

  @Override
  public boolean execute(String sql, String[] keys) throws SQLException {
    return withKeys(execute(sql), KeyRows.named(keys));
  }

  @Override
  public int executeUpdate(String sql, int keys) throws SQLException {
    return executeUpdate(sql);
  }

  @Override
  public int executeUpdate(String sql, int[] keys) throws SQLException {
    return withKeys(executeUpdate(sql), KeyRows.at(keys));
  }

  @Override
  public int executeUpdate(String sql, String[] keys) throws SQLException {
    return withKeys(executeUpdate(sql), KeyRows.named(keys));
  }

  @Override
  public long executeLargeUpdate(String sql, int keys) throws SQLException {
    return executeLargeUpdate(sql);
  }

  @Override
  public long executeLargeUpdate(String sql, int[] keys) throws SQLException {
    return withKeys(executeLargeUpdate(sql), KeyRows.at(keys));
  }

  @Override
  public long executeLargeUpdate(String sql, String[] keys) throws SQLException {
    return withKeys(executeLargeUpdate(sql), KeyRows.named(keys));
  }
}
