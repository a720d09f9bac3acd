package dev.tarn.expression;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/**
 * The base of Tarn's expressions. They share an operator that means nothing to Calcite, so that no
 * rule of Calcite's can give one a meaning other than Spark's.
 */
public abstract sealed class SparkCall extends RexCall
    permits Aggregation, ColumnRef, Lambda, Literal, Operation, SharedValue, Subquery {
  /** The most nodes in one expression, once its functions are spelled out. */
  public static final int MAX_SIZE = 1_000_000;

  private static final SqlOperator OPAQUE = new SqlSpecialOperator("SPARK", SqlKind.OTHER_FUNCTION);

  private final int size;

  SparkCall(DataType type, List<? extends RexNode> operands) {
    this(type, operands, 1);
  }

  SparkCall(DataType type, List<? extends RexNode> operands, long ownSize) {
    super(new SparkType(type), OPAQUE, operands);
    long total = ownSize;
    for (RexNode operand : operands) {
      total += sizeOf(operand);
    }
    if (total > MAX_SIZE) {
      throw Condition.LIMIT_EXCEEDED.error(
          "An expression has at most "
              + MAX_SIZE
              + " parts, with those of its sub-queries. Split it, or put its values in a table.");
    }
    size = (int) total;
  }

  /** Counts the nodes of an expression and of its sub-queries, each as often as it occurs. */
  public static int sizeOf(RexNode node) {
    return node instanceof SparkCall call ? call.size : 1;
  }

  public final DataType dataType() {
    return SparkType.unwrap(type);
  }

  /** Returns what tells this expression from another of the same class, type and operands. */
  protected abstract Object identity();

  protected abstract SparkCall withOperands(List<RexNode> newOperands);

  abstract <C, R> R accept(ExpressionVisitor<C, R> visitor, C context);

  @Override
  public final RexCall clone(RelDataType newType, List<RexNode> newOperands) {
    return withOperands(newOperands);
  }

  @Override
  protected String computeDigest(boolean withType) {
    return operands.stream()
        .map(RexNode::toString)
        .collect(Collectors.joining(", ", identity() + "(", ")"));
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof SparkCall call
            && hashCode() == call.hashCode()
            && getClass() == call.getClass()
            && identity().equals(call.identity())
            && dataType().equals(call.dataType())
            && operands.equals(call.operands));
  }

  @Override
  public final int hashCode() {
    if (hash == 0) {
      hash = 31 * identity().hashCode() + operands.hashCode();
    }
    return hash;
  }
}
