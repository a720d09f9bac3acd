package dev.tarn.api;

import org.jspecify.annotations.Nullable;

/**
 * A refusal or a failure that Tarn can explain. Its message reads {@code [CONDITION] what is wrong
 * and what to do}. Through JDBC it arrives as an {@link java.sql.SQLException} with the same
 * message and SQLSTATE.
 */
public final class TarnException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Condition condition;
  private final String detail;
  private final int line;
  private final int column;

  TarnException(
      Condition condition, String detail, int line, int column, @Nullable Throwable cause) {
    super(
        "["
            + condition
            + "] "
            + detail
            + (line == 0 ? "" : " (line " + line + ", column " + column + ")"),
        cause);
    this.condition = condition;
    this.detail = detail;
    this.line = line;
    this.column = column;
  }

  /** Returns the kind of error. */
  public Condition condition() {
    return condition;
  }

  /** Returns the message without its condition and position. */
  public String detail() {
    return detail;
  }

  /** Returns the line of the statement that is at fault, from 1, or 0 if no one place is. */
  public int line() {
    return line;
  }

  /** Returns the column within {@link #line}, from 1, or 0 if no one place is at fault. */
  public int column() {
    return column;
  }

  /** Returns this error placed in its statement. One that has a place already keeps it. */
  public TarnException at(int newLine, int newColumn) {
    if (line != 0) {
      return this;
    }
    TarnException placed = new TarnException(condition, detail, newLine, newColumn, getCause());
    placed.setStackTrace(getStackTrace());
    return placed;
  }
}
