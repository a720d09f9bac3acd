package dev.tarn.function.core;

import static dev.tarn.api.SimpleType.BOOLEAN;
import static dev.tarn.api.SimpleType.DOUBLE;
import static dev.tarn.api.SimpleType.FLOAT;
import static dev.tarn.api.SimpleType.VOID;

import dev.tarn.api.DataType;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Lambda;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SparkType;
import dev.tarn.function.Call;
import dev.tarn.function.Coercion;
import dev.tarn.function.Declarations;
import dev.tarn.function.OperationBuilder;
import dev.tarn.value.Values;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rex.RexNode;

/** Functions that choose among their arguments, and evaluate only what they need. */
public final class Conditionals {
  private Conditionals() {}

  public static void declare(Declarations functions) {
    functions
        .scalar(
            "when(condition, result[, more...])",
            "CASE: the result after the first true condition, or else the odd last argument, or NULL.",
            Conditionals::choose)
        .alias("case")
        .labelled((name, parts) -> caseLabel(parts));
    functions
        .scalar(
            "if(condition, then, otherwise)",
            "The second argument if the first is true, or else the third.",
            Conditionals::choose)
        .labelled((name, parts) -> "(IF(" + String.join(", ", parts) + "))");
    functions.scalar(
        "coalesce(expr...)", "The first argument that is not NULL.", Conditionals::coalesce);
    functions
        .scalar(
            "nvl(expr, fallback)",
            "The value, or the fallback if it is NULL.",
            Conditionals::coalesce)
        .alias("ifnull");
    functions.scalar(
        "nvl2(expr, present, absent)",
        "The second argument if the first is not NULL, or else the third.",
        call ->
            call.invoke(
                "if",
                call.invoke("isnotnull", call.argument(0)),
                call.argument(1),
                call.argument(2)));
    functions.scalar(
        "nullif(expr, other)",
        "NULL if the arguments are equal, or else the first.",
        call -> nullIf(call, call.argument(1)));
    functions.scalar(
        "nullifzero(expr)",
        "NULL if the value is 0, or else the value.",
        call -> nullIf(call, Literal.of(0)));
    functions.scalar(
        "zeroifnull(expr)",
        "The value, or 0 if it is NULL.",
        call -> call.invoke("coalesce", call.argument(0), Literal.of(0)));
    functions.scalar(
        "greatest(first, more...)",
        "The greatest argument that is not NULL.",
        call -> extreme(call, 1));
    functions.scalar(
        "least(first, more...)", "The least argument that is not NULL.", call -> extreme(call, -1));
    functions.scalar(
        "isnan(expr)",
        "Whether the value is NaN. It is false for NULL.",
        call ->
            call.coerce(0, DOUBLE, FLOAT)
                .returns(BOOLEAN)
                .sql("coalesce(isnan($0), false)")
                .acceptingNull()
                .java(arguments -> !arguments.isNull(0) && Double.isNaN(arguments.asDouble(0))));
    functions.scalar(
        "nanvl(expr, fallback)",
        "The value, or the fallback if it is NaN.",
        call ->
            call.returns(call.coerce(0, DOUBLE, FLOAT).coerce(1, DOUBLE, FLOAT).unify())
                .sql("CASE WHEN isnan($0) THEN $1 ELSE $0 END")
                .acceptingNull()
                .java(
                    arguments ->
                        arguments.get(
                            !arguments.isNull(0) && Double.isNaN(arguments.asDouble(0)) ? 1 : 0)));
  }

  private static RexNode choose(Call call) {
    int branches = call.size() / 2;
    StringBuilder template = new StringBuilder("CASE");
    for (int i = 0; i < 2 * branches; i += 2) {
      if (call.type(i) != BOOLEAN && call.type(i) != VOID) {
        throw call.mismatch(i, "BOOLEAN");
      }
      call.cast(i, BOOLEAN);
      template.append(" WHEN $").append(i).append(" THEN $").append(i + 1);
    }
    boolean hasElse = call.size() > 2 * branches;
    DataType type = call.unify(index -> index % 2 == 1 || index == 2 * branches);
    template.append(hasElse ? " ELSE $" + 2 * branches : "").append(" END");
    return call.returns(type)
        .sql(template.toString())
        .spark(template.toString())
        .acceptingNull()
        .java(
            arguments -> {
              for (int i = 0; i < 2 * branches; i += 2) {
                if (!arguments.isNull(i) && arguments.asBoolean(i)) {
                  return arguments.get(i + 1);
                }
              }
              return hasElse ? arguments.get(2 * branches) : null;
            });
  }

  private static String caseLabel(List<String> parts) {
    StringBuilder label = new StringBuilder("CASE");
    for (int i = 0; i < parts.size(); i++) {
      label
          .append(i % 2 == 1 ? " THEN " : i == parts.size() - 1 ? " ELSE " : " WHEN ")
          .append(parts.get(i));
    }
    return label + " END";
  }

  private static RexNode coalesce(Call call) {
    DataType type = call.unify();
    // DuckDB computes a repeated part of a COALESCE in advance, but never one inside a CASE.
    boolean laterCanFail = call.arguments().stream().skip(1).anyMatch(Expressions::canFail);
    String all = OperationBuilder.placeholders(call.size(), ", ");
    return call.returns(type)
        .sql(
            laterCanFail
                ? "CASE WHEN $0 IS NOT NULL THEN $0 ELSE "
                    + all.replaceFirst("\\$0, ", "coalesce(")
                    + ") END"
                : "coalesce(" + all + ")")
        .spark("coalesce(" + all + ")")
        .acceptingNull()
        .java(
            arguments -> {
              for (int i = 0; i < arguments.size(); i++) {
                if (!arguments.isNull(i)) {
                  return arguments.get(i);
                }
              }
              return null;
            });
  }

  private static RexNode nullIf(Call call, RexNode other) {
    if (Expressions.isDeterministic(call.argument(0))) {
      return call.invoke(
          "if", call.invoke("=", call.argument(0), other), Literal.NULL, call.argument(0));
    }
    // A random value must be compared and returned as one draw.
    ColumnRef drawn = new ColumnRef("n0", call.type(0));
    Lambda equal = new Lambda(List.of(drawn), call.invoke("=", drawn, other));
    return new OperationBuilder(call.name(), call.type(0), List.of(call.argument(0), equal))
        .java(
            arguments ->
                Objects.equals(arguments.apply(1, arguments.get(0)), true)
                    ? null
                    : arguments.get(0));
  }

  private static RexNode extreme(Call call, int direction) {
    List<DataType> types = call.arguments().stream().map(SparkType::typeOf).toList();
    DataType type = call.unify();
    if (types.stream()
            .anyMatch(
                each ->
                    Coercion.commonTypeKeepingText(each, type, call.context().settings()).isEmpty())
        || !Coercion.isOrderable(type)) {
      throw call.incompatible(types);
    }
    return call.returns(type)
        .sql(
            type.isNested()
                ? null
                : (direction > 0 ? "greatest(" : "least(")
                    + OperationBuilder.placeholders(call.size(), ", ")
                    + ")")
        .acceptingNull()
        .java(
            arguments -> {
              Object best = null;
              for (int i = 0; i < arguments.size(); i++) {
                if (!arguments.isNull(i)
                    && (best == null
                        || Integer.signum(Values.compare(arguments.get(i), best)) == direction)) {
                  best = arguments.get(i);
                }
              }
              return best;
            });
  }
}
