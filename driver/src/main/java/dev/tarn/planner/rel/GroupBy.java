package dev.tarn.planner.rel;

import dev.tarn.expression.Aggregation;
import dev.tarn.expression.ColumnRef;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rex.RexNode;

/**
 * One row for each group: the keys, then the aggregates. With no keys there is always one row.
 * Grouping sets reach it as a join that repeats each row once per set.
 */
public final class GroupBy extends SingleRel {
  private final List<RexNode> keys;
  private final List<Aggregation> aggregates;

  public GroupBy(
      RelNode input, List<RexNode> keys, List<Aggregation> aggregates, List<ColumnRef> columns) {
    super(Plans.CLUSTER, Plans.CLUSTER.traitSet(), input);
    this.keys = keys;
    this.aggregates = aggregates;
    rowType = Plans.rowType(columns);
  }

  /** Returns the keys, any of which may be a constant. */
  public List<RexNode> keys() {
    return keys;
  }

  public List<Aggregation> aggregates() {
    return aggregates;
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("keys", keys).item("aggregates", aggregates);
  }
}
