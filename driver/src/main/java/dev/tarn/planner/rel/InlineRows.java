package dev.tarn.planner.rel;

import dev.tarn.expression.ColumnRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of values that the statement itself holds: none, one without columns, or a large batch. */
public final class InlineRows extends Leaf {
  private final List<List<@Nullable Object>> rows;

  public InlineRows(List<ColumnRef> columns, List<List<@Nullable Object>> rows) {
    super(columns);
    this.rows = rows;
  }

  public List<List<@Nullable Object>> rows() {
    return rows;
  }

  @Override
  public <R> R accept(LeafVisitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  String describe() {
    return rows.size() + " row(s)";
  }
}
