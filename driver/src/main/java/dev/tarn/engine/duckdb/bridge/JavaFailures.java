package dev.tarn.engine.duckdb.bridge;

import dev.tarn.spi.Checkpoint;
import dev.tarn.spi.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What one statement's Java code has thrown. DuckDB passes on only an exception's text, and it
 * discards failures of constants that it tries in advance, so the text says which one counts.
 */
final class JavaFailures {
  private static final String MARK = "Java failure #";
  private static final Pattern MARKED = Pattern.compile(MARK + "(\\d{1,9})");

  private final Execution execution;
  private final List<Throwable> thrown = new ArrayList<>();

  JavaFailures(Execution execution) {
    this.execution = execution;
  }

  /** Runs code that DuckDB has called, unless the statement has been told to stop. */
  <T> T guard(Callable<T> code) {
    return Checkpoint.serving(execution, () -> noteFailure(code));
  }

  private <T> T noteFailure(Callable<T> code) {
    try {
      execution.checkRunning();
      return code.call();
    } catch (Exception | StackOverflowError | OutOfMemoryError | LinkageError failure) {
      throw new IllegalStateException(MARK + add(failure));
    }
  }

  /** Returns the exception that a message of DuckDB's stands for. */
  synchronized Optional<Throwable> find(String message) {
    Matcher mark = MARKED.matcher(message);
    int index = mark.find() ? Integer.parseInt(mark.group(1)) : thrown.size();
    return index < thrown.size() ? Optional.of(thrown.get(index)) : Optional.empty();
  }

  private synchronized int add(Throwable failure) {
    thrown.add(failure);
    return thrown.size() - 1;
  }
}
