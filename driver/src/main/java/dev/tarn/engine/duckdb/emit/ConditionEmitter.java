package dev.tarn.engine.duckdb.emit;

import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Lambda;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Writes the conditions of filters and joins. Spark tests the terms of an AND from the left, so one
 * can guard the next against an error. DuckDB tests those that cannot fail first, and the others in
 * any order; so the others are chained in a CASE, as far as that leaves joins their keys.
 */
final class ConditionEmitter {
  private final ExpressionEmitter expressions;

  ConditionEmitter(ExpressionEmitter expressions) {
    this.expressions = expressions;
  }

  /** Writes a condition on the rows of an operator, whose columns have these names. */
  String write(RexNode condition, RelNode rows, List<String> row) {
    List<String> terms = new ArrayList<>();
    Map<Set<Object>, List<String>> chains = new LinkedHashMap<>();
    for (RexNode term : Expressions.conjuncts(condition)) {
      String written = expressions.write(term, row);
      if (ExpressionEmitter.canFail(term) && !ExpressionEmitter.hasSubquery(term)) {
        Set<Object> tables = new HashSet<>();
        collectTables(term, rows, tables);
        chains.computeIfAbsent(tables, unused -> new ArrayList<>()).add(written);
      } else {
        terms.add(written);
      }
    }
    chains.forEach(
        (tables, chain) ->
            terms.addAll(tables.size() > 1 || chain.size() == 1 ? chain : List.of(inOrder(chain))));
    return String.join(" AND ", terms);
  }

  private static String inOrder(List<String> terms) {
    return terms.stream()
        .map(term -> "WHEN " + term + " IS NOT TRUE THEN false")
        .collect(Collectors.joining(" ", "CASE ", " ELSE true END"));
  }

  /** Collects the joined inputs and the enclosing queries' columns that an expression reads. */
  private static void collectTables(RexNode node, RelNode rows, Set<Object> tables) {
    if (node instanceof RexInputRef input) {
      collectTables(input.getIndex(), rows, tables);
    } else if (node instanceof Lambda lambda) {
      collectTables(lambda.body(), rows, tables);
      lambda.parameters().forEach(tables::remove);
    } else if (node instanceof ColumnRef) {
      tables.add(node);
    } else {
      Expressions.operands(node).forEach(operand -> collectTables(operand, rows, tables));
    }
  }

  private static void collectTables(int column, RelNode rows, Set<Object> tables) {
    if (rows instanceof Join join) {
      int leftWidth = join.getLeft().getRowType().getFieldCount();
      boolean left = column < leftWidth;
      collectTables(
          left ? column : column - leftWidth, left ? join.getLeft() : join.getRight(), tables);
    } else if (rows instanceof Filter filter) {
      collectTables(column, filter.getInput(), tables);
    } else if (rows instanceof Project project
        && project.getProjects().get(column) instanceof RexInputRef input) {
      collectTables(input.getIndex(), project.getInput(), tables);
    } else {
      tables.add(rows);
    }
  }
}
