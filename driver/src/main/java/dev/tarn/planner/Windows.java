package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.planner.rel.Operators;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Moves the window functions of expressions into projections below them. */
final class Windows {
  private final Analysis analysis;
  private final Map<RexNode, ColumnRef> known = new HashMap<>();
  private final Map<RexNode, ColumnRef> pending = new LinkedHashMap<>();
  private RelNode operator;

  Windows(Analysis analysis, RelNode input) {
    this.analysis = analysis;
    this.operator = input;
  }

  /** Returns the expression with a column of {@link #operator} in place of each window function. */
  RexNode extract(RexNode expression) {
    return Expressions.rewrite(
        expression,
        node -> {
          if (!Aggregation.isWindowed(node)) {
            return null;
          } else if (Expressions.operands(node).stream()
              .anyMatch(operand -> Expressions.contains(operand, Aggregation::isWindowed))) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                "A window function cannot hold another. Compute the inner one in a sub-query.");
          }
          return known.computeIfAbsent(
              node, window -> pending.computeIfAbsent(window, analysis::newColumn));
        });
  }

  RelNode operator() {
    operator = Operators.extend(operator, pending);
    pending.clear();
    return operator;
  }

  /** Computes further windows over these rows, which have the fields of {@link #operator}. */
  void continueFrom(RelNode rows) {
    operator = rows;
  }
}
