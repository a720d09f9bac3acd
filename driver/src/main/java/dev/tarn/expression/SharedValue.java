package dev.tarn.expression;

import java.util.List;
import org.apache.calcite.rex.RexNode;

/**
 * A large value that several expressions of one SELECT use. Searches and rewrites look inside it
 * once, however often it occurs. The first operator to need it computes it as a column, so no
 * finished plan holds one.
 */
public final class SharedValue extends SparkCall {
  private final ColumnRef column;
  private final RexNode definition;

  public SharedValue(ColumnRef column, RexNode definition) {
    super(column.dataType(), List.of());
    this.column = column;
    this.definition = definition;
  }

  public ColumnRef column() {
    return column;
  }

  public RexNode definition() {
    return definition;
  }

  @Override
  protected Object identity() {
    return column.id();
  }

  @Override
  protected SparkCall withOperands(List<RexNode> newOperands) {
    return this;
  }

  @Override
  <C, R> R accept(ExpressionVisitor<C, R> visitor, C context) {
    throw new IllegalStateException("No operator has computed " + column);
  }
}
