package dev.tarn.bench;

import java.io.Serializable;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A piece of work that a worker times as a whole. */
record Task(String name, Kind kind, List<String> statements) implements Serializable {
  /** What is done with the statements. */
  enum Kind {
    /** Runs them, and answers with all their rows. */
    RUN,
    /** Reads every value of a query, and answers with the number of values. */
    FETCH,
    /** Lists the columns of the tables that match a pattern, and answers with their number. */
    LIST_COLUMNS,
    /** Lists the tables that match a pattern, and answers with their number. */
    LIST_TABLES
  }

  static Task run(String name, String... statements) {
    return new Task(name, Kind.RUN, List.of(statements));
  }

  static Task repeat(String name, int count, IntFunction<String> statement) {
    return new Task(name, Kind.RUN, IntStream.range(0, count).mapToObj(statement).toList());
  }
}
