package dev.tarn.expression;

import java.util.List;
import org.apache.calcite.rex.RexNode;

/** A function's argument that is itself a function. Its type is that of its body. */
public final class Lambda extends SparkCall {
  private final List<ColumnRef> parameters;

  public Lambda(List<ColumnRef> parameters, RexNode body) {
    super(SparkType.typeOf(body), List.of(body));
    this.parameters = List.copyOf(parameters);
  }

  public List<ColumnRef> parameters() {
    return parameters;
  }

  public RexNode body() {
    return operands.get(0);
  }

  @Override
  <C, R> R accept(ExpressionVisitor<C, R> visitor, C context) {
    return visitor.visit(this, context);
  }

  @Override
  protected Object identity() {
    return parameters;
  }

  @Override
  protected SparkCall withOperands(List<RexNode> newOperands) {
    return new Lambda(parameters, newOperands.get(0));
  }
}
