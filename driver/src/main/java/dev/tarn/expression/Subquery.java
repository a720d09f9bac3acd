package dev.tarn.expression;

import dev.tarn.api.DataType;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** A query inside an expression. It reaches the enclosing query's columns by {@link ColumnRef}. */
public final class Subquery extends SparkCall {
  private final Form form;
  private final RelNode query;
  private final long querySize;

  /** What the expression asks of the query. */
  public enum Form {
    /** Its one value: NULL if it has no row, and an error if it has several. */
    SCALAR,
    EXISTS,
    /** Whether the operands, one for each column, equal one of its rows, in three-valued logic. */
    IN
  }

  public Subquery(Form form, DataType type, RelNode query, long querySize, List<RexNode> operands) {
    super(type, operands, querySize);
    this.querySize = querySize;
    this.form = form;
    this.query = query;
  }

  public Form form() {
    return form;
  }

  public RelNode query() {
    return query;
  }

  @Override
  <C, R> R accept(ExpressionVisitor<C, R> visitor, C context) {
    return visitor.visit(this, context);
  }

  @Override
  protected Object identity() {
    return List.of(form, query.getId());
  }

  @Override
  protected SparkCall withOperands(List<RexNode> newOperands) {
    return new Subquery(form, dataType(), query, querySize, newOperands);
  }

  @Override
  protected String computeDigest(boolean withType) {
    return form
        + (operands.isEmpty() ? "" : operands.toString())
        + " {\n"
        + PlanText.of(query).indent(4)
        + "}";
  }
}
