package dev.tarn.planner.rel;

import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SparkCall;
import dev.tarn.expression.SparkType;
import dev.tarn.expression.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rel.type.RelRecordType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;

/** What all plans share. */
public final class Plans {
  /** One cluster serves every statement, because nothing optimises a plan or asks it for costs. */
  public static final RelOptCluster CLUSTER =
      RelOptCluster.create(
          new HepPlanner(HepProgram.builder().build()), new RexBuilder(new TypeFactory()));

  private Plans() {}

  public static RelDataType rowType(List<ColumnRef> columns) {
    List<RelDataTypeField> fields = new ArrayList<>();
    for (ColumnRef column : columns) {
      fields.add(new RelDataTypeFieldImpl(column.id(), fields.size(), column.getType()));
    }
    return new RelRecordType(fields);
  }

  public static List<ColumnRef> columns(RelNode node) {
    return node.getRowType().getFieldList().stream()
        .map(field -> new ColumnRef(field.getName(), SparkType.unwrap(field.getType())))
        .toList();
  }

  /** Returns the fields of several operators, one after the other. */
  public static List<ColumnRef> columns(List<RelNode> nodes) {
    return nodes.stream().flatMap(node -> columns(node).stream()).toList();
  }

  /** Returns what an operator computes from its input's rows. */
  public static List<? extends RexNode> expressions(RelNode node) {
    return new OwnExpressions().dispatch(node);
  }

  /** Returns the sub-queries in an operator's own expressions. */
  public static List<RelNode> subqueries(RelNode node) {
    List<RelNode> found = new ArrayList<>();
    expressions(node).forEach(expression -> addSubqueries(expression, found));
    return found;
  }

  private static void addSubqueries(RexNode expression, List<RelNode> found) {
    if (expression instanceof Subquery subquery) {
      found.add(subquery.query());
    }
    Expressions.operands(expression).forEach(operand -> addSubqueries(operand, found));
  }

  /** Returns an operator's inputs and its own sub-queries. */
  public static List<RelNode> children(RelNode node) {
    return Stream.concat(node.getInputs().stream(), subqueries(node).stream()).toList();
  }

  /** Counts the operators of a query and the nodes of their expressions. */
  public static long size(RelNode query) {
    return 1
        + expressions(query).stream().mapToLong(SparkCall::sizeOf).sum()
        + query.getInputs().stream().mapToLong(Plans::size).sum();
  }

  /** Returns whether nothing in a query, or in its sub-queries, is random. */
  public static boolean isDeterministic(RelNode query) {
    return expressions(query).stream().allMatch(Expressions::isDeterministic)
        && children(query).stream().allMatch(Plans::isDeterministic);
  }

  private static final class TypeFactory extends SqlTypeFactoryImpl {
    TypeFactory() {
      super(RelDataTypeSystem.DEFAULT);
    }

    /** The inputs of a set operation have been cast to one type already. */
    @Override
    public RelDataType leastRestrictive(List<RelDataType> types) {
      return types.get(0);
    }
  }

  /** Returns whether the operator's form alone shows that it gives no second row. */
  public static boolean hasOneRowAtMost(RelNode query) {
    if (query instanceof InlineRows inline) {
      return inline.rows().size() <= 1;
    } else if (query instanceof Range range) {
      return range.bounds().step() > 0
          ? range.bounds().end() - range.bounds().step() <= range.bounds().start()
          : range.bounds().end() - range.bounds().step() >= range.bounds().start();
    } else if ((query instanceof GroupBy groupBy && groupBy.keys().isEmpty())
        || (query instanceof Sort sort && Literal.of(1L).equals(sort.fetch))) {
      return true;
    } else if (query instanceof Join join) {
      return join.getJoinType() != JoinRelType.FULL
          && join.getInputs().stream().allMatch(Plans::hasOneRowAtMost);
    }
    return (query instanceof Project
            || query instanceof Filter
            || query instanceof Sort
            || query instanceof GroupBy)
        && hasOneRowAtMost(query.getInput(0));
  }
}
