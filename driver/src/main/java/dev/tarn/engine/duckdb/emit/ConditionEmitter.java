package dev.tarn.engine.duckdb.emit;

import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Lambda;
import dev.tarn.expression.Subquery;
import dev.tarn.planner.rel.UsedColumns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Writes the conditions of filters and joins. Spark tests terms from the innermost query outwards
 * and from the left, so one can protect the next from an error. DuckDB tests them in any order, so
 * a term that can fail repeats the earlier terms on its table, and waits for those of inner
 * queries. Terms that compare tables are left alone, because joins need them as keys.
 */
final class ConditionEmitter {
  private final ExpressionEmitter expressions;

  /**
   * The parts of a condition.
   *
   * @param free terms that DuckDB may test at any point
   * @param correlated terms with a sub-query that reads the row
   * @param fallible terms that must wait for any filter further down
   */
  record Terms(List<String> free, List<String> correlated, List<String> fallible) {
    String all() {
      return Stream.of(free, correlated, fallible)
          .flatMap(List::stream)
          .collect(Collectors.joining(" AND "));
    }
  }

  ConditionEmitter(ExpressionEmitter expressions) {
    this.expressions = expressions;
  }

  /** Writes a condition on the rows of an operator, whose columns have these names. */
  Terms write(RexNode condition, RelNode rows, List<String> row) {
    List<String> free = new ArrayList<>();
    List<String> correlated = new ArrayList<>();
    Map<Set<Object>, List<String>> earlier = new HashMap<>();
    Map<Set<Object>, String> chains = new LinkedHashMap<>();
    for (RexNode term : Expressions.conjuncts(condition)) {
      String written = expressions.write(term, row);
      Set<Object> tables = new HashSet<>();
      collectTables(term, rows, tables);
      boolean chained = tables.size() <= 1 && !ExpressionEmitter.hasSubquery(term);
      List<String> sequence = earlier.computeIfAbsent(tables, unused -> new ArrayList<>());
      if (chained && Expressions.canFail(term)) {
        sequence.add(written);
        chains.put(tables, inOrder(sequence));
      } else if (Expressions.contains(term, ConditionEmitter::isCorrelated)) {
        correlated.add(written);
      } else {
        free.add(written);
        if (chained && Expressions.isDeterministic(term)) {
          sequence.add(written);
        }
      }
    }
    return new Terms(free, correlated, List.copyOf(chains.values()));
  }

  private static boolean isCorrelated(RexNode node) {
    return node instanceof Subquery subquery && UsedColumns.mayReadOuterRow(subquery.query());
  }

  private static String inOrder(List<String> terms) {
    if (terms.size() == 1) {
      return terms.get(0);
    }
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
