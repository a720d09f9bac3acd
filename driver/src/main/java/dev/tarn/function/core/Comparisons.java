package dev.tarn.function.core;

import static dev.tarn.api.SimpleType.BOOLEAN;
import static dev.tarn.api.SimpleType.DOUBLE;
import static dev.tarn.api.SimpleType.STRING;
import static dev.tarn.api.SimpleType.VOID;

import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.IntervalType;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Coercion;
import dev.tarn.function.Declarations;
import dev.tarn.function.OperationBuilder;
import dev.tarn.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The comparison operators, IN and BETWEEN. */
public final class Comparisons {
  private Comparisons() {}

  public static void declare(Declarations functions) {
    functions
        .scalar(
            "=(left, right)",
            "Whether the operands are equal.",
            call -> compare(call, "=", order -> order == 0))
        .alias("==")
        .labelled((name, operands) -> Arithmetic.label("=", operands));
    functions
        .scalar(
            "!=(left, right)",
            "Whether the operands differ.",
            call -> compare(call, "<>", order -> order != 0))
        .alias("<>")
        .labelled((name, operands) -> "(NOT " + Arithmetic.label("=", operands) + ")");
    functions
        .scalar(
            "<(left, right)",
            "Whether the left operand is less.",
            call -> compare(call, "<", order -> order < 0))
        .labelled(Arithmetic::label);
    functions
        .scalar(
            "<=(left, right)",
            "Whether the left operand is less or equal.",
            call -> compare(call, "<=", order -> order <= 0))
        .labelled(Arithmetic::label);
    functions
        .scalar(
            ">(left, right)",
            "Whether the left operand is greater.",
            call -> compare(call, ">", order -> order > 0))
        .labelled(Arithmetic::label);
    functions
        .scalar(
            ">=(left, right)",
            "Whether the left operand is greater or equal.",
            call -> compare(call, ">=", order -> order >= 0))
        .labelled(Arithmetic::label);
    functions
        .scalar(
            "<=>(left, right)",
            "Whether the operands are equal or both NULL.",
            Comparisons::sameOrBothNull)
        .labelled(Arithmetic::label);
    functions.scalar(
        "equal_null(left, right)",
        "Whether the operands are equal or both NULL.",
        Comparisons::sameOrBothNull);
    functions
        .scalar(
            "in(expr, candidate...)",
            "Whether the value equals one of the candidates.",
            Comparisons::in)
        .labelled(
            (name, operands) ->
                "("
                    + operands.get(0)
                    + " IN ("
                    + String.join(", ", operands.subList(1, operands.size()))
                    + "))");
    functions.scalar(
        "between(input, lower, upper)",
        "Whether the value is within both bounds, which count as inside.",
        Comparisons::between);
  }

  private static RexNode compare(Call call, String operator, IntPredicate holds) {
    boolean equality = operator.equals("=") || operator.equals("<>");
    int foregone = equality ? 0 : foregoneOrder(call);
    if (foregone != 0) {
      return new Literal(BOOLEAN, holds.test(foregone));
    }
    DataType type = align(call, equality);
    // Inside an array or a struct, DuckDB sorts NULL last and Spark first.
    return call.returns(BOOLEAN)
        .sql(type.isNested() && !equality ? null : "$0 " + operator + " $1")
        .spark("($0 " + operator + " $1)")
        .java(arguments -> holds.test(Values.compare(arguments.get(0), arguments.get(1))));
  }

  /**
   * Returns the order of an integer and a decimal literal beyond BIGINT, or else 0. Spark decides
   * it without looking at the integer, which may be NULL.
   */
  private static int foregoneOrder(Call call) {
    for (int i = 0; i < 2; i++) {
      if (call.type(1 - i).isIntegral()
          && call.argument(i) instanceof Literal literal
          && literal.value() instanceof BigDecimal bound
          && bound.setScale(0, RoundingMode.UP).toBigInteger().bitLength() >= Long.SIZE) {
        return i == 0 ? bound.signum() : -bound.signum();
      }
    }
    return 0;
  }

  private static RexNode sameOrBothNull(Call call) {
    align(call, true);
    return call.returns(BOOLEAN)
        .sql("$0 IS NOT DISTINCT FROM $1")
        .acceptingNull()
        .java(arguments -> Values.compare(arguments.get(0), arguments.get(1)) == 0);
  }

  private static RexNode between(Call call) {
    if (Expressions.isDeterministic(call.argument(0))) {
      return call.invoke(
          "and",
          call.invoke(">=", call.argument(0), call.argument(1)),
          call.invoke("<=", call.argument(0), call.argument(2)));
    }
    // A random value must meet both bounds as one draw.
    unify(call);
    return call.returns(BOOLEAN)
        .java(
            arguments ->
                Values.compare(arguments.get(0), arguments.get(1)) >= 0
                    && Values.compare(arguments.get(0), arguments.get(2)) <= 0);
  }

  private static RexNode in(Call call) {
    unify(call);
    String test =
        OperationBuilder.placeholders(call.size(), ", ").replaceFirst(", ", " IN (") + ")";
    OperationBuilder operation =
        call.returns(BOOLEAN).acceptingNull().sql(test).spark("(" + test + ")");
    List<RexNode> candidates = call.arguments().stream().skip(1).map(Expressions::fold).toList();
    if (candidates.stream().allMatch(Literal.class::isInstance)) {
      Set<@Nullable Object> keys = new HashSet<>();
      candidates.forEach(candidate -> keys.add(Values.key(((Literal) candidate).value())));
      return operation.java(
          arguments ->
              arguments.isNull(0)
                  ? null
                  : verdict(keys.contains(Values.key(arguments.get(0))), keys.contains(null)));
    }
    return operation.java(
        arguments ->
            arguments.isNull(0)
                ? null
                : verdict(
                    IntStream.range(1, arguments.size())
                        .anyMatch(i -> Values.compare(arguments.get(0), arguments.get(i)) == 0),
                    IntStream.range(1, arguments.size()).anyMatch(arguments::isNull)));
  }

  private static @Nullable Boolean verdict(boolean found, boolean sawNull) {
    return (!found && sawNull) ? null : Boolean.valueOf(found);
  }

  /** Converts two operands to one type. Without ANSI mode, text becomes whatever it meets. */
  private static DataType align(Call call, boolean equality) {
    for (int i = 0; i < 2 && !call.ansi(); i++) {
      DataType other = call.type(1 - i);
      if (call.type(i) == STRING
          && !other.isNested()
          && other != VOID
          && !(other instanceof IntervalType)) {
        call.cast(i, other instanceof DecimalType decimal && decimal.scale() > 0 ? DOUBLE : other);
      } else if (call.type(i) == BOOLEAN && other.isNumeric() && equality) {
        call.cast(i, other);
      }
    }
    for (int i = 0; i < 2; i++) {
      if (call.type(i).isIntegral() && call.type(1 - i) instanceof DecimalType) {
        DecimalArithmetic.operand(call, i);
      } else if (call.type(i) == STRING && call.type(1 - i) instanceof IntervalType) {
        throw call.incompatible(List.of(call.type(0), call.type(1)));
      }
    }
    return unify(call);
  }

  private static DataType unify(Call call) {
    for (int i = 1; i < call.size(); i++) {
      call.cast(i, Coercion.withNamesOf(call.type(0), call.type(i)));
    }
    DataType type = call.unify();
    if (!Coercion.isOrderable(type)) {
      throw call.mismatch(0, "of a type that can be compared");
    }
    return type;
  }
}
