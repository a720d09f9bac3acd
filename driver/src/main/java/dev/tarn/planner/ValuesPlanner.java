package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.SparkType;
import dev.tarn.function.Coercion;
import dev.tarn.parser.ast.Expr;
import dev.tarn.planner.rel.InlineRows;
import dev.tarn.planner.rel.Operators;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Plans VALUES. */
final class ValuesPlanner {
  private static final Scope CELL =
      Scope.EMPTY.withoutUserFunctions(Condition.INVALID_INLINE_TABLE, "VALUES");

  private final QueryPlanner planner;

  ValuesPlanner(QueryPlanner planner) {
    this.planner = planner;
  }

  Rows plan(List<List<Expr>> written) {
    List<List<RexNode>> rows =
        written.stream().map(row -> row.stream().map(this::cell).toList()).toList();
    int width = rows.get(0).size();
    if (rows.stream().anyMatch(row -> row.size() != width)) {
      throw Condition.INVALID_INLINE_TABLE.error(
          "Every row of VALUES must have " + width + " value(s), as the first has.");
    }
    List<Attribute> columns = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      columns.add(
          new Attribute(planner.analysis().newColumn(commonType(rows, i)), "col" + (i + 1)));
    }
    List<ColumnRef> refs = columns.stream().map(Attribute::ref).toList();
    List<List<RexNode>> converted =
        rows.stream()
            .map(
                row ->
                    IntStream.range(0, width)
                        .mapToObj(i -> planner.functions().cast(row.get(i), refs.get(i).dataType()))
                        .toList())
            .toList();
    if (converted.stream().flatMap(List::stream).allMatch(Expressions::isConstant)) {
      return new Rows(
          new InlineRows(refs, converted.stream().map(ValuesPlanner::evaluate).toList()), columns);
    }
    List<RelNode> selects =
        converted.stream().map(row -> Operators.project(Operators.oneRow(), row, refs)).toList();
    return new Rows(
        selects.size() == 1 ? selects.get(0) : LogicalUnion.create(selects, true), columns);
  }

  private RexNode cell(Expr value) {
    RexNode cell = planner.resolver().resolve(value, CELL).node();
    if (Expressions.contains(cell, Aggregation.class::isInstance)) {
      throw Condition.INVALID_INLINE_TABLE.error(
          "VALUES cannot hold an aggregate or a window function.");
    }
    return cell;
  }

  private static List<@Nullable Object> evaluate(List<RexNode> row) {
    List<@Nullable Object> values = new ArrayList<>(row.size());
    row.forEach(cell -> values.add(Expressions.evaluate(cell)));
    return values;
  }

  private DataType commonType(List<List<RexNode>> rows, int column) {
    DataType common = SimpleType.VOID;
    for (List<RexNode> row : rows) {
      DataType before = common;
      DataType type = SparkType.typeOf(row.get(column));
      common =
          Coercion.commonTypeKeepingText(before, type, planner.settings())
              .orElseThrow(
                  () ->
                      Condition.INVALID_INLINE_TABLE.error(
                          "Column "
                              + (column + 1)
                              + " of VALUES has both "
                              + before.sql()
                              + " and "
                              + type.sql()
                              + ". Add a CAST."));
    }
    return common;
  }
}
