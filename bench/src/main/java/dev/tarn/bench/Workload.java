package dev.tarn.bench;

import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * One row of the report.
 *
 * @param cold whether each round starts the contender afresh and is timed from that start
 * @param setup untimed statements
 */
record Workload(
    String name,
    String title,
    Set<Contender> contenders,
    boolean cold,
    Function<Contender, List<String>> setup,
    Rounds rounds) {
  /** Gives the timed tasks of each round. Round 0 only warms up. */
  interface Rounds {
    List<Task> tasks(Contender contender, int round);
  }
}
