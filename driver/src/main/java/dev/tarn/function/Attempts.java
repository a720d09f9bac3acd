package dev.tarn.function;

import dev.tarn.api.TarnException;
import dev.tarn.expression.Evaluator;
import dev.tarn.expression.Operation;
import org.apache.calcite.rex.RexNode;

/** The {@code try_} forms of functions that have only a Java form. */
public final class Attempts {
  private Attempts() {}

  /** Returns an operation that gives NULL where this one fails. An operand's failure stays one. */
  public static RexNode orNull(RexNode expression) {
    Operation operation = (Operation) expression;
    Evaluator evaluator = operation.implementation().evaluator();
    // Strict, so that the operands are computed before the attempt.
    return new OperationBuilder(operation.name(), operation.dataType(), operation.getOperands())
        .java(
            arguments -> {
              try {
                return evaluator.evaluate(arguments);
              } catch (TarnException failure) {
                return null;
              }
            });
  }
}
