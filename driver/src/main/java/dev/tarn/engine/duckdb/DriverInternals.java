package dev.tarn.engine.duckdb;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.util.concurrent.locks.Lock;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;

/** The two things that a streamed result needs and that DuckDB's driver does not make public. */
final class DriverInternals {
  private static final Method CHECK_ERROR;
  private static final Method INTERRUPT;
  private static final Field CONNECTION_LOCK;

  static {
    try {
      CHECK_ERROR = DuckDBChunkedResult.class.getDeclaredMethod("checkError");
      INTERRUPT = DuckDBConnection.class.getDeclaredMethod("interrupt");
      CONNECTION_LOCK = DuckDBConnection.class.getDeclaredField("connRefLock");
      AccessibleObject.setAccessible(
          new AccessibleObject[] {CHECK_ERROR, INTERRUPT, CONNECTION_LOCK}, true);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The class path has another version of DuckDB than Tarn needs", e);
    }
  }

  private DriverInternals() {}

  /** Throws the error that ended a result. To the public methods it looks like the last row. */
  static void checkError(DuckDBChunkedResult result) throws SQLException {
    invoke(CHECK_ERROR, result);
  }

  /** Interrupts what the connection is running. The public way does nothing during a fetch. */
  static void interrupt(DuckDBConnection connection) throws SQLException {
    Lock lock;
    try {
      lock = (Lock) CONNECTION_LOCK.get(connection);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
    if (lock.tryLock()) {
      try {
        invoke(INTERRUPT, connection);
      } finally {
        lock.unlock();
      }
    }
  }

  private static void invoke(Method method, Object target) throws SQLException {
    try {
      method.invoke(target);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e.getCause());
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
