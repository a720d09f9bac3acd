package dev.tarn.jdbc.connection;

import dev.tarn.api.Condition;
import dev.tarn.jdbc.base.JdbcObject;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.spi.Backend;
import dev.tarn.spi.Execution;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Savepoint;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/**
 * JDBC's transaction methods where each statement commits by itself. Tools may turn auto-commit
 * off, but a rollback never pretends to have undone a write.
 */
abstract class SelfCommittingConnection extends JdbcObject implements Connection {
  private final Backend backend;
  private final Set<Execution.Warning> warnings = new CopyOnWriteArraySet<>();
  private boolean autoCommit = true;
  private long writesAtLastCommit;

  SelfCommittingConnection(Backend backend) {
    this.backend = backend;
  }

  abstract void checkOpen() throws SQLException;

  final Backend backend() {
    return backend;
  }

  final void warn(String detail) {
    warnings.add(new Execution.Warning(Condition.OPTION_VALUE_CHANGED, detail));
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return SqlErrors.chain(List.copyOf(warnings));
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
    warnings.clear();
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    checkOpen();
    return autoCommit;
  }

  @Override
  public void setAutoCommit(boolean enable) throws SQLException {
    if (enable != getAutoCommit()) {
      commit();
      autoCommit = enable;
    }
  }

  @Override
  public void commit() throws SQLException {
    checkOpen();
    writesAtLastCommit = backend.state().writes();
  }

  @Override
  public void rollback() throws SQLException {
    long before = writesAtLastCommit;
    commit();
    if (writesAtLastCommit != before) {
      throw SqlErrors.of(
          Condition.CANNOT_ROLL_BACK,
          "Each statement commits by itself, so the writes since the last commit ("
              + (writesAtLastCommit - before)
              + ") stay in effect. Undo them with further statements.");
    }
  }

  @Override
  public int getTransactionIsolation() throws SQLException {
    checkOpen();
    return TRANSACTION_NONE;
  }

  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    checkOpen();
    if (level != TRANSACTION_NONE) {
      warn("The isolation level has no effect. Each statement sees what was committed before it.");
    }
  }

  @Override
  public int getHoldability() throws SQLException {
    checkOpen();
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public void setHoldability(int holdability) throws SQLException {
    if (holdability != getHoldability()) {
      warn("Result sets stay open after a commit.");
    }
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    throw noSavepoints();
  }

  @Override
  public Savepoint setSavepoint(String name) throws SQLException {
    throw noSavepoints();
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    throw noSavepoints();
  }

  @Override
  public void releaseSavepoint(Savepoint savepoint) throws SQLException {
    throw noSavepoints();
  }

  private static SQLException noSavepoints() {
    return SqlErrors.unsupported("A savepoint");
  }
}
