package dev.tarn.expression;

import dev.tarn.api.DataType;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** A call of a scalar function or an operator, on operands that already have the types it takes. */
public final class Operation extends SparkCall {
  private final String name;
  private final Implementation implementation;

  /** Two operations with one name, type and operands must compute the same. */
  public Operation(
      String name, DataType type, List<? extends RexNode> operands, Implementation implementation) {
    super(type, operands);
    this.name = name;
    this.implementation = implementation;
  }

  public String name() {
    return name;
  }

  public Implementation implementation() {
    return implementation;
  }

  @Override
  <C, R> R accept(ExpressionVisitor<C, R> visitor, C context) {
    return visitor.visit(this, context);
  }

  @Override
  protected Object identity() {
    return name;
  }

  @Override
  protected SparkCall withOperands(List<RexNode> newOperands) {
    return new Operation(name, dataType(), newOperands, implementation);
  }
}
