package dev.tarn.engine.duckdb.emit;

import dev.tarn.expression.Expressions;
import dev.tarn.planner.rel.NamedScan;
import dev.tarn.planner.rel.Scan;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;

/**
 * Stops DuckDB from moving an expression that can fail below a filter that may protect it.
 *
 * <p>The cheapest way is to make the expression volatile. But DuckDB runs a correlated query with
 * anything volatile once for each outer row, so there the rows go behind an OFFSET, which no
 * condition passes.
 */
final class Guards {
  private final Names names;

  /** How many of the operators around the current one have a condition that could move into it. */
  private int conditionsAbove;

  private int correlatedQueriesAbove;

  Guards(Names names) {
    this.names = names;
  }

  <T> T belowCondition(Supplier<T> emission) {
    conditionsAbove++;
    T emitted = emission.get();
    conditionsAbove--;
    return emitted;
  }

  String correlated(Supplier<String> emission) {
    correlatedQueriesAbove++;
    String emitted = emission.get();
    correlatedQueriesAbove--;
    return emitted;
  }

  boolean allowVolatile() {
    return correlatedQueriesAbove == 0;
  }

  /** Returns the SQL of an expression that is computed from these rows. */
  String column(String written, RexNode expression, RelNode rows) {
    return allowVolatile() && isExposed(expression, rows) ? pinned(written) : written;
  }

  /** Returns the FROM and WHERE of rows from which these expressions are computed. */
  String source(String clauses, List<? extends RexNode> computed, RelNode rows) {
    return !allowVolatile() && computed.stream().anyMatch(item -> isExposed(item, rows))
        ? fenced(clauses)
        : clauses;
  }

  /** Returns a FROM and WHERE that test a condition only on the rows of the given clauses. */
  String thenWhere(String clauses, String condition) {
    return allowVolatile()
        ? " FROM (SELECT *, %1$s AS %2$s%3$s) WHERE %2$s"
            .formatted(pinned(condition), names.next("kept"), clauses)
        : fenced(clauses) + " WHERE " + condition;
  }

  /** Returns whether a filter inside the operator could be protecting an expression above it. */
  static boolean mayBeFiltered(RelNode node) {
    return node instanceof Filter
        || node instanceof NamedScan
        || (node instanceof Scan scan
            && scan.listed().stream().anyMatch(file -> file.deleted() != null))
        || node.getInputs().stream().anyMatch(Guards::mayBeFiltered);
  }

  private boolean isExposed(RexNode expression, RelNode rows) {
    return conditionsAbove > 0 && Expressions.canFail(expression) && mayBeFiltered(rows);
  }

  private static String pinned(String expression) {
    return "CASE WHEN random() >= 0 THEN " + expression + " END";
  }

  private static String fenced(String clauses) {
    return " FROM (SELECT *" + clauses + " OFFSET 0)";
  }
}
