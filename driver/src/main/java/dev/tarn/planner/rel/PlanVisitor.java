package dev.tarn.planner.rel;

import dev.tarn.spi.Checkpoint;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;

/** One method for each kind of operator, so that the compiler finds one that is not handled. */
public interface PlanVisitor<R> {
  R visit(Leaf leaf);

  R visit(Project project);

  R visit(Filter filter);

  R visit(Join join);

  R visit(GroupBy groupBy);

  R visit(Sort sort);

  R visit(SetOp operation);

  R visit(Generate generate);

  R visit(With with);

  R visit(Recursion recursion);

  R visit(Configured view);

  /** Calls the method for this operator. Calcite has more kinds, which no plan may hold. */
  default R dispatch(RelNode node) {
    Checkpoint.pass();
    if (node instanceof Leaf leaf) {
      return visit(leaf);
    } else if (node instanceof Project project) {
      return visit(project);
    } else if (node instanceof Filter filter) {
      return visit(filter);
    } else if (node instanceof Join join) {
      return visit(join);
    } else if (node instanceof GroupBy groupBy) {
      return visit(groupBy);
    } else if (node instanceof Sort sort) {
      return visit(sort);
    } else if (node instanceof SetOp operation) {
      return visit(operation);
    } else if (node instanceof Generate generate) {
      return visit(generate);
    } else if (node instanceof With with) {
      return visit(with);
    } else if (node instanceof Recursion recursion) {
      return visit(recursion);
    } else if (node instanceof Configured view) {
      return visit(view);
    }
    throw new IllegalArgumentException("A plan cannot hold " + node.getRelTypeName());
  }
}
