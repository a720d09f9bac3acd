package dev.tarn.expression;

import dev.tarn.api.DataType;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/**
 * A column or a lambda's variable, by a name that is unique in its statement. In a finished plan,
 * an operator's references to its own input are {@link RexInputRef}s, so a column that is still
 * named belongs to an enclosing query.
 */
public final class ColumnRef extends SparkCall {
  private final String id;

  public ColumnRef(String id, DataType type) {
    super(type, List.of());
    this.id = id;
  }

  /** Returns the name, which is a letter followed by digits. */
  public String id() {
    return id;
  }

  @Override
  <C, R> R accept(ExpressionVisitor<C, R> visitor, C context) {
    return visitor.visit(this, context);
  }

  @Override
  protected Object identity() {
    return id;
  }

  @Override
  protected SparkCall withOperands(List<RexNode> newOperands) {
    return this;
  }

  @Override
  protected String computeDigest(boolean withType) {
    return id;
  }
}
