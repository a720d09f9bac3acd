package dev.tarn.expression;

import dev.tarn.spi.Checkpoint;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * One method for each kind of expression, so that the compiler finds one that is not handled.
 *
 * @param <C> what the visit needs besides the expression
 */
public interface ExpressionVisitor<C, R> {
  R visit(RexInputRef field, C context);

  R visit(ColumnRef column, C context);

  R visit(Literal literal, C context);

  R visit(Operation operation, C context);

  R visit(Lambda lambda, C context);

  R visit(Subquery subquery, C context);

  R visit(Aggregation call, C context);

  /** Calls the method for this node. Of Calcite's own nodes, plans hold only fields. */
  default R dispatch(RexNode node, C context) {
    Checkpoint.pass();
    return node instanceof RexInputRef field
        ? visit(field, context)
        : ((SparkCall) node).accept(this, context);
  }
}
