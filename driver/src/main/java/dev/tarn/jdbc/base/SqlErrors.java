package dev.tarn.jdbc.base;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.spi.Execution;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns Tarn's errors into the exceptions that JDBC prescribes for their SQLSTATEs. */
public final class SqlErrors {
  private SqlErrors() {}

  /** Runs work that may throw unchecked exceptions, and throws them as JDBC's. */
  public static <T extends @Nullable Object> T call(Supplier<T> work) throws SQLException {
    try {
      return work.get();
    } catch (RuntimeException | StackOverflowError e) {
      throw translate(e);
    }
  }

  /** Like {@link #call}, for work with no result. */
  public static void run(Runnable work) throws SQLException {
    try {
      work.run();
    } catch (RuntimeException e) {
      throw translate(e);
    }
  }

  /** Returns a failure as a user should see it. Only the cause keeps a library's own words. */
  public static TarnException explain(Throwable failure) {
    if (failure instanceof TarnException known) {
      return known;
    } else if (failure.getCause() instanceof TarnException wrapped) {
      return wrapped;
    } else if (failure instanceof StackOverflowError) {
      return Condition.FAILED_TO_PARSE_TOO_COMPLEX.error(
          "The statement is nested too deeply. Split it into smaller ones.");
    }
    return Condition.INTERNAL_ERROR.error(
        "Tarn failed in a way that it did not expect. Please report this with the statement.",
        failure);
  }

  /** Returns the JDBC exception for a failure. Its cause is the {@link TarnException}. */
  public static SQLException translate(Throwable failure) {
    TarnException error = explain(failure);
    String message = error.getMessage();
    String state = error.condition().sqlState();
    if (error.condition() == Condition.QUERY_TIMED_OUT) {
      return new SQLTimeoutException(message, state, error);
    }
    return switch (state.substring(0, 2)) {
      case "08" -> new SQLNonTransientConnectionException(message, state, error);
      case "0A" -> new SQLFeatureNotSupportedException(message, state, error);
      case "22" -> new SQLDataException(message, state, error);
      case "23" -> new SQLIntegrityConstraintViolationException(message, state, error);
      case "28" -> new SQLInvalidAuthorizationSpecException(message, state, error);
      case "40" -> new SQLTransactionRollbackException(message, state, error);
      case "42" -> new SQLSyntaxErrorException(message, state, error);
      default -> new SQLException(message, state, error);
    };
  }

  public static SQLException of(Condition condition, String detail) {
    return translate(condition.error(detail));
  }

  /** Returns the error for a call that JDBC does not allow now, or with these arguments. */
  public static SQLException misuse(String detail) {
    return of(Condition.INVALID_JDBC_CALL, detail);
  }

  public static SQLException connectionClosed() {
    return of(Condition.CONNECTION_CLOSED, "The connection is closed. Open another.");
  }

  public static TarnException closedUncommitted() {
    return Condition.UNCOMMITTED_WRITES.error(
        "The connection is closed, and the writes that it had not committed were rolled back. Call"
            + " commit before close, or leave auto-commit on.");
  }

  public static SQLFeatureNotSupportedException unsupported(String feature) {
    return (SQLFeatureNotSupportedException)
        of(Condition.NOT_SUPPORTED, feature + " is not supported.");
  }

  /** Returns the index from 0 of the column or parameter at a position that counts from 1. */
  public static int index(String noun, int position, int count) throws SQLException {
    if (position < 1 || position > count) {
      throw of(
          Condition.INVALID_INDEX,
          "There is no %s %s. They count from 1, and there are %s."
              .formatted(noun, position, count));
    }
    return position - 1;
  }

  public static void checkNotNegative(String what, long value) throws SQLException {
    if (value < 0) {
      throw misuse("The " + what + " must be 0 or more, not " + value + ".");
    }
  }

  /** Returns the first warning, with the others chained to it. */
  public static @Nullable SQLWarning chain(List<Execution.Warning> warnings) {
    SQLWarning first = null;
    for (Execution.Warning warning : warnings) {
      SQLWarning next = new SQLWarning(warning.message(), warning.condition().sqlState());
      if (first == null) {
        first = next;
      } else {
        first.setNextWarning(next);
      }
    }
    return first;
  }
}
