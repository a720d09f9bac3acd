package dev.tarn.planner.rel;

import dev.tarn.expression.ColumnRef;
import java.util.List;

/** The rows of the enclosing {@link With} or {@link Recursion} of this name, by position. */
public final class NamedScan extends Leaf {
  private final String name;

  public NamedScan(String name, List<ColumnRef> columns) {
    super(columns);
    this.name = name;
  }

  public String name() {
    return name;
  }

  @Override
  public <R> R accept(LeafVisitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  String describe() {
    return name;
  }
}
