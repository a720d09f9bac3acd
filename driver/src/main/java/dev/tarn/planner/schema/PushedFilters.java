package dev.tarn.planner.schema;

import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Position;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.DataContext;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Restates those of Calcite's conditions that mean the same under Spark's rules. */
record PushedFilters(List<StructField> columns, DataContext parameters) {
  private static final RexBuilder BUILDER = new RexBuilder(new JavaTypeFactoryImpl());

  /** Returns a condition that every row passes if it passes the given one. */
  Optional<Expr> translate(RexNode condition) {
    if (!(condition instanceof RexCall call)) {
      return Optional.empty();
    }
    List<RexNode> operands = call.getOperands();
    return switch (call.getKind()) {
      case SEARCH -> translate(RexUtil.expandSearch(BUILDER, null, call));
      case AND, OR -> {
        List<Expr> parts =
            operands.stream().flatMap(operand -> translate(operand).stream()).toList();
        yield call.isA(SqlKind.OR) && parts.size() < operands.size()
            ? Optional.empty()
            : parts.stream().reduce((left, right) -> invoke(call.getKind().lowerName, left, right));
      }
      case IS_NULL, IS_NOT_NULL ->
          column(operands.get(0))
              .map(
                  column ->
                      invoke(
                          call.isA(SqlKind.IS_NULL) ? "isnull" : "isnotnull",
                          Expr.Name.of(column.name())));
      case EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
          compare(call.getKind(), operands.get(0), operands.get(1))
              .or(() -> compare(call.getKind().reverse(), operands.get(1), operands.get(0)));
      default -> Optional.empty();
    };
  }

  private Optional<Expr> compare(SqlKind comparison, RexNode left, RexNode right) {
    return column(left)
        .flatMap(
            column ->
                constant(right, column.dataType())
                    .map(value -> invoke(comparison.sql, Expr.Name.of(column.name()), value)));
  }

  private Optional<StructField> column(RexNode node) {
    boolean widens =
        node instanceof RexCall cast
            && cast.isA(SqlKind.CAST)
            && SqlTypeUtil.isIntType(cast.getType())
            && RexUtil.isLosslessCast(cast);
    return (widens ? ((RexCall) node).getOperands().get(0) : node) instanceof RexInputRef input
        ? Optional.of(columns.get(input.getIndex()))
        : Optional.empty();
  }

  /** Calcite trims some texts that it compares, and orders all by their UTF-16. */
  private Optional<Expr> constant(RexNode node, DataType type) {
    Object value =
        node instanceof RexDynamicParam parameter
            ? parameters.get(parameter.getName())
            : node instanceof RexLiteral literal ? valueOf(literal) : null;
    if (type.isIntegral()
        && SqlTypeUtil.isIntType(node.getType())
        && value instanceof Number number) {
      return Optional.of(new Expr.Constant(SimpleType.BIGINT, number.longValue()));
    } else if (type == SimpleType.DATE
        && SqlTypeUtil.isDate(node.getType())
        && value instanceof Integer days) {
      return Optional.of(new Expr.Constant(type, days));
    }
    return type == SimpleType.STRING
            && value instanceof String text
            && !text.endsWith(" ")
            && text.chars().allMatch(unit -> unit < Character.MIN_SURROGATE)
        ? Optional.of(new Expr.Constant(type, text))
        : Optional.empty();
  }

  private static @Nullable Object valueOf(RexLiteral literal) {
    return SqlTypeUtil.isDate(literal.getType())
        ? literal.getValueAs(Integer.class)
        : literal.getValue2();
  }

  private static Expr invoke(String function, Expr... arguments) {
    return new Expr.Invocation(function, List.of(arguments), Expr.Clauses.NONE, Position.NONE);
  }
}
