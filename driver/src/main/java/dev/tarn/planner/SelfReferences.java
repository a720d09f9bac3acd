package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.expression.Aggregation;
import dev.tarn.planner.rel.NamedScan;
import dev.tarn.planner.rel.Plans;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;

/**
 * Checks where the recursive part of a query reads the round before. Each row of that round must
 * yield its next rows by itself, or the result would depend on how an engine forms the rounds.
 */
final class SelfReferences {
  private final String scanName;
  private final String queryName;

  private SelfReferences(String scanName, String queryName) {
    this.scanName = scanName;
    this.queryName = queryName;
  }

  static void check(RelNode step, String scanName, String queryName) {
    new SelfReferences(scanName, queryName).readsItself(step);
  }

  /** Returns whether the operator reads the round before, and refuses one that must not. */
  private boolean readsItself(RelNode node) {
    if (node instanceof NamedScan scan) {
      return scan.name().equals(scanName);
    }
    Plans.subqueries(node).forEach(this::readsItself);
    List<Boolean> inputs = node.getInputs().stream().map(this::readsItself).toList();
    if (!inputs.contains(true)) {
      return false;
    } else if (Plans.expressions(node).stream().anyMatch(Aggregation.class::isInstance)) {
      throw misplaced("under an aggregate or a window function");
    } else if (node instanceof Join join && isOptionalSide(join.getJoinType(), inputs)) {
      throw misplaced("on this side of a " + join.getJoinType() + " JOIN");
    }
    return true;
  }

  private static boolean isOptionalSide(JoinRelType type, List<Boolean> sides) {
    return (sides.get(0) && type.generatesNullsOnLeft())
        || (sides.get(1) && (type.generatesNullsOnRight() || !type.projectsRight()));
  }

  private TarnException misplaced(String place) {
    return Condition.INVALID_RECURSIVE_REFERENCE.error(
        Quoting.name(queryName) + " cannot read itself " + place + ".");
  }
}
