package dev.tarn.planner.rel;

import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/** The rows of the right input, in which {@link NamedScan}s read the left one. */
public final class With extends BiRel {
  private final String name;

  public With(String name, RelNode definition, RelNode body) {
    super(Plans.CLUSTER, Plans.CLUSTER.traitSet(), definition, body);
    this.name = name;
    rowType = body.getRowType();
  }

  public String name() {
    return name;
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("name", name);
  }
}
