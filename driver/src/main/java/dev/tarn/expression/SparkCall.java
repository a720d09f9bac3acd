package dev.tarn.expression;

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
public abstract class SparkCall extends RexCall {
  private static final SqlOperator OPAQUE = new SqlSpecialOperator("SPARK", SqlKind.OTHER_FUNCTION);

  protected SparkCall(DataType type, List<? extends RexNode> operands) {
    super(new SparkType(type), OPAQUE, operands);
  }

  public final DataType dataType() {
    return SparkType.unwrap(type);
  }

  /** Returns what tells this expression from another of the same class, type and operands. */
  protected abstract Object identity();

  protected abstract SparkCall withOperands(List<RexNode> newOperands);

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
