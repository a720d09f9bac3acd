package dev.tarn.testing.differential;

import java.util.List;
import java.util.stream.Collectors;

/**
 * Expressions that share one query, since Spark is slow to start each. A script has the head on the
 * first line, each expression on a line of its own, and the tail on the last line.
 *
 * @param head SELECT and a column that tells the rows apart
 */
record Pack(String head, List<String> expressions, String tail) {
  static Pack parse(List<String> lines) {
    return new Pack(
        lines.get(0),
        lines.subList(1, lines.size() - 1).stream()
            .map(line -> line.substring(line.indexOf(',') + 2))
            .toList(),
        lines.get(lines.size() - 1));
  }

  Pack with(List<String> others) {
    return new Pack(head, others, tail);
  }

  /** Returns a query for each expression. */
  List<String> separately() {
    return expressions.stream().map(expression -> head + ", " + expression + " " + tail).toList();
  }

  String sql() {
    return expressions.stream()
        .map(expression -> "  , " + expression + "\n")
        .collect(Collectors.joining("", head + "\n", tail));
  }
}
