package dev.tarn.planner.rel;

import dev.tarn.expression.ColumnRef;
import java.util.List;

/** The BIGINT values from {@code start} up to, and not including, {@code end}. */
public final class Range extends Leaf {
  private final Bounds bounds;

  /**
   * The arguments of {@code range}. The step is not 0.
   *
   * @param slices how many tasks of a cluster share the rows, or 0 to leave that to it
   */
  public record Bounds(long start, long end, long step, long slices) {}

  public Range(ColumnRef column, Bounds bounds) {
    super(List.of(column));
    this.bounds = bounds;
  }

  public Bounds bounds() {
    return bounds;
  }

  @Override
  public <R> R accept(LeafVisitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  String describe() {
    return bounds.start + " to " + bounds.end + " by " + bounds.step;
  }
}
