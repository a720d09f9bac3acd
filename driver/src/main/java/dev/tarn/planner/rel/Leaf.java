package dev.tarn.planner.rel;

import dev.tarn.expression.ColumnRef;
import java.util.List;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;

/** An operator with no input. */
public abstract sealed class Leaf extends AbstractRelNode
    permits HeldScan, InlineRows, NamedScan, Range, Scan {
  Leaf(List<ColumnRef> columns) {
    super(Plans.CLUSTER, Plans.CLUSTER.traitSet());
    rowType = Plans.rowType(columns);
  }

  public abstract <R> R accept(LeafVisitor<R> visitor);

  abstract String describe();

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return writer.item("of", describe());
  }
}
