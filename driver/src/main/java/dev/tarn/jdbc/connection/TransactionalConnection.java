package dev.tarn.jdbc.connection;

import dev.tarn.api.Condition;
import dev.tarn.jdbc.base.JdbcObject;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.spi.Backend;
import dev.tarn.spi.Execution;
import dev.tarn.spi.TransactionControl;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Savepoint;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/** JDBC's transaction methods. The transaction itself is the backend's. */
abstract class TransactionalConnection extends JdbcObject implements Connection {
  private final Backend backend;
  private final Set<Execution.Warning> warnings = new CopyOnWriteArraySet<>();

  private long writesAtLastCommit;

  TransactionalConnection(Backend backend) {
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
    return backend.state().autoCommit();
  }

  @Override
  public void setAutoCommit(boolean enable) throws SQLException {
    if (enable != getAutoCommit()) {
      control(enable ? TransactionControl.AUTO_COMMIT_ON : TransactionControl.AUTO_COMMIT_OFF);
      writesAtLastCommit = backend.state().writes();
    }
  }

  @Override
  public void commit() throws SQLException {
    if (!getAutoCommit()) {
      control(TransactionControl.COMMIT);
    }
    writesAtLastCommit = backend.state().writes();
  }

  /** Under auto-commit, a rollback never pretends to have undone a write. */
  @Override
  public void rollback() throws SQLException {
    if (!getAutoCommit()) {
      control(TransactionControl.ROLLBACK);
      return;
    }
    long committed = backend.state().writes() - writesAtLastCommit;
    writesAtLastCommit += committed;
    if (committed > 0) {
      throw SqlErrors.of(
          Condition.CANNOT_ROLL_BACK,
          "Auto-commit is on, so the writes since the last commit ("
              + committed
              + ") stay in effect. Turn it off before the first write.");
    }
  }

  @Override
  public int getTransactionIsolation() throws SQLException {
    checkOpen();
    return backend.state().serializable() ? TRANSACTION_SERIALIZABLE : TRANSACTION_READ_COMMITTED;
  }

  /** JDBC lets a driver give a stricter level than the one that is asked for. */
  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    checkOpen();
    boolean serializable =
        switch (level) {
          case TRANSACTION_NONE, TRANSACTION_READ_UNCOMMITTED, TRANSACTION_READ_COMMITTED -> false;
          case TRANSACTION_REPEATABLE_READ, TRANSACTION_SERIALIZABLE -> true;
          default -> throw SqlErrors.misuse(level + " is not an isolation level.");
        };
    if (serializable != backend.state().serializable()) {
      control(serializable ? TransactionControl.SERIALIZABLE : TransactionControl.READ_COMMITTED);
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

  private void control(TransactionControl control) throws SQLException {
    SqlErrors.run(() -> backend.control(control));
  }

  private static SQLException noSavepoints() {
    return SqlErrors.unsupported("A savepoint");
  }
}
