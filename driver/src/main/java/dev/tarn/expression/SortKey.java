package dev.tarn.expression;

import org.apache.calcite.rex.RexNode;

/** An expression to order rows by. */
public record SortKey(RexNode expression, boolean descending, boolean nullsFirst) {
  public static SortKey ascending(RexNode expression) {
    return new SortKey(expression, false, true);
  }

  public SortKey with(RexNode newExpression) {
    return new SortKey(newExpression, descending, nullsFirst);
  }

  @Override
  public String toString() {
    return expression
        + (descending ? " DESC" : " ASC")
        + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
  }
}
