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

  public Recursion(String name, RelNode anchor, RelNode step) {
    super(Plans.CLUSTER, Plans.CLUSTER.traitSet(), anchor, step);
    this.name = name;
    rowType = anchor.getRowType();
  }

  public String name() {
    return name;
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("name", name);
  }
}
