package dev.tarn.function.core;

import static dev.tarn.api.SimpleType.BOOLEAN;

import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import org.apache.calcite.rex.RexNode;

/** Three-valued logic, and the tests for NULL. */
public final class Logic {
  private Logic() {}

  public static void declare(Declarations functions) {
    functions
        .scalar(
            "and(left, right)", "Whether both are true.", call -> connective(call, "AND", false))
        .labelled((name, operands) -> Arithmetic.label("AND", operands));
    functions
        .scalar("or(left, right)", "Whether either is true.", call -> connective(call, "OR", true))
        .labelled((name, operands) -> Arithmetic.label("OR", operands));
    functions
        .scalar(
            "not(expr)",
            "The opposite truth value.",
            call ->
                call.takes(BOOLEAN)
                    .returns(BOOLEAN)
                    .sql("NOT $0")
                    .spark("(NOT $0)")
                    .java(arguments -> !arguments.asBoolean(0)))
        .alias("!")
        .labelled((name, operands) -> Arithmetic.label("NOT", operands));
    functions
        .scalar(
            "isnull(expr)",
            "Whether the value is NULL.",
            call ->
                call.returns(BOOLEAN)
                    .sql("$0 IS NULL")
                    .acceptingNull()
                    .java(arguments -> arguments.isNull(0)))
        .labelled((name, operands) -> "(" + operands.get(0) + " IS NULL)");
    functions
        .scalar(
            "isnotnull(expr)",
            "Whether the value is not NULL.",
            call ->
                call.returns(BOOLEAN)
                    .sql("$0 IS NOT NULL")
                    .acceptingNull()
                    .java(arguments -> !arguments.isNull(0)))
        .labelled((name, operands) -> "(" + operands.get(0) + " IS NOT NULL)");
  }

  /** Either operand settles the result by being {@code decisive}. */
  private static RexNode connective(Call call, String keyword, Boolean decisive) {
    return call.takes(BOOLEAN)
        .returns(BOOLEAN)
        .sql("$0 " + keyword + " $1")
        .spark("($0 " + keyword + " $1)")
        .acceptingNull()
        .java(
            arguments -> {
              if (decisive.equals(arguments.get(0)) || decisive.equals(arguments.get(1))) {
                return decisive;
              }
              return arguments.isNull(0) ? null : arguments.get(1);
            });
  }
}
