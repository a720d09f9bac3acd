package dev.tarn.planner.rel;

import dev.tarn.expression.ColumnRef;
import java.util.List;

/** The rows of a cached table. */
public final class HeldScan extends Leaf {
  private final HeldRows rows;

  public HeldScan(HeldRows rows, List<ColumnRef> columns) {
    super(columns);
    this.rows = rows;
  }

  public HeldRows rows() {
    return rows;
  }

  @Override
  public <R> R accept(LeafVisitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  String describe() {
    return "cached rows";
  }
}
