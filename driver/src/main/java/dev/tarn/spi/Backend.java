package dev.tarn.spi;

import dev.tarn.api.StructType;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * One connection's access to a warehouse, in this process or on a server. Failures are thrown as
 * {@link TarnException}. Several threads may call it, and several results may be open at once.
 */
public interface Backend extends AutoCloseable {
  /** The entry of {@link #parameters} that stands for a question mark. */
  String POSITIONAL = "?";

  /**
   * Parses a statement, and returns its parameters in order: {@link #POSITIONAL} for each question
   * mark, or each distinct name once, without its colon. It resolves nothing.
   */
  List<String> parameters(String sql, Execution execution);

  /**
   * Returns the columns that a statement would give, or nothing if it gives no rows. It changes
   * nothing. Parameters that have no value yet arrive as NULLs of type VOID.
   */
  Optional<StructType> describe(String sql, Parameters parameters, Execution execution);

  /** Runs a statement. A query gives at most {@code maxRows} rows, unless that is 0. */
  Result execute(String sql, Parameters parameters, long maxRows, Execution execution);

  /**
   * Runs statements in order, and reports the rows that each wrote once it is done. Inserts of
   * VALUES into one table are one write.
   */
  void executeBatch(List<BatchEntry> batch, Execution execution, LongConsumer counts);

  /** Returns the state as the last statement left it. It neither blocks nor does any I/O. */
  SessionState state();

  /** Sets whether statements that would change the warehouse are refused. */
  void setReadOnly(boolean readOnly);

  /** Does one thing to the session's transaction. */
  void control(TransactionControl control);

  /** Returns whether the metastore answers within the time given. */
  boolean isValid(Duration timeout);

  Listings listings();

  /** Returns the Java API of this interface, such as the catalog, if this backend offers it. */
  <T> Optional<T> unwrap(Class<T> type);

  @Override
  void close();
}
