package dev.tarn.planner.rel;

import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/**
 * The rows of the left input, and then those of the right one again and again until it gives none.
 * In the right one, a {@link NamedScan} reads the rows of the round before.
 */
public final class Recursion extends BiRel {
  private final String name;
  private final long mostLevels;

  public Recursion(String name, RelNode anchor, RelNode step, long mostLevels) {
    super(Plans.CLUSTER, Plans.CLUSTER.traitSet(), anchor, step);
    this.name = name;
    this.mostLevels = mostLevels;
    rowType = anchor.getRowType();
  }

  public String name() {
    return name;
  }

  /** Returns the most rounds, or -1. A plan for DuckDB also counts them in a last column. */
  public long mostLevels() {
    return mostLevels;
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("name", name);
  }
}
