package dev.tarn.planner.rel;

import dev.tarn.expression.ColumnRef;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rex.RexNode;

/** Each input row, followed by the fields of each struct in an array that is computed from it. */
public final class Generate extends SingleRel {
  private final RexNode array;
  private final boolean outer;

  public Generate(RelNode input, RexNode array, boolean outer, List<ColumnRef> generated) {
    super(Plans.CLUSTER, Plans.CLUSTER.traitSet(), input);
    this.array = array;
    this.outer = outer;
    rowType =
        Plans.rowType(Stream.concat(Plans.columns(input).stream(), generated.stream()).toList());
  }

  public RexNode array() {
    return array;
  }

  /** Returns whether an empty or NULL array gives a row of NULLs, and not no row. */
  public boolean outer() {
    return outer;
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("array", array).item("outer", outer);
  }
}
