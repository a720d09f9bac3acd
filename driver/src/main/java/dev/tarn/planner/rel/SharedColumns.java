package dev.tarn.planner.rel;

import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.SharedValue;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Computes the {@link SharedValue}s of expressions as columns, in projections below them. */
final class SharedColumns {
  private RelNode rows;

  SharedColumns(RelNode input) {
    this.rows = input;
  }

  /** Returns the input, with the columns that have been added so far. */
  RelNode rows() {
    return rows;
  }

  /** Returns the expressions with columns of {@link #rows} in place of their shared values. */
  List<RexNode> extract(Collection<? extends RexNode> expressions) {
    return expressions.stream().map(this::extract).toList();
  }

  RexNode extract(RexNode expression) {
    return Expressions.rewrite(
        expression, node -> node instanceof SharedValue shared ? column(shared) : null);
  }

  private ColumnRef column(SharedValue shared) {
    if (!rows.getRowType().getFieldNames().contains(shared.column().id())) {
      RexNode value = extract(shared.definition());
      rows = Operators.extend(rows, Map.of(value, shared.column()));
    }
    return shared.column();
  }
}
