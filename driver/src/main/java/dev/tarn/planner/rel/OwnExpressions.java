package dev.tarn.planner.rel;

import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;

/** Lists what each operator computes from its input's rows. */
final class OwnExpressions implements PlanVisitor<List<? extends RexNode>> {
  @Override
  public List<RexNode> visit(Project project) {
    return project.getProjects();
  }

  @Override
  public List<RexNode> visit(Filter filter) {
    return List.of(filter.getCondition());
  }

  @Override
  public List<RexNode> visit(Join join) {
    return List.of(join.getCondition());
  }

  @Override
  public List<RexNode> visit(GroupBy groupBy) {
    return Stream.concat(groupBy.keys().stream(), groupBy.aggregates().stream()).toList();
  }

  @Override
  public List<RexNode> visit(Generate generate) {
    return List.of(generate.array());
  }

  @Override
  public List<RexNode> visit(Leaf leaf) {
    return List.of();
  }

  @Override
  public List<RexNode> visit(Sort sort) {
    return List.of();
  }

  @Override
  public List<RexNode> visit(SetOp operation) {
    return List.of();
  }

  @Override
  public List<RexNode> visit(With with) {
    return List.of();
  }

  @Override
  public List<RexNode> visit(Recursion recursion) {
    return List.of();
  }

  @Override
  public List<RexNode> visit(Configured view) {
    return List.of();
  }
}
