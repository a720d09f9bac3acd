package dev.tarn.function;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.expression.Evaluator;
import dev.tarn.expression.Lambda;
import dev.tarn.expression.Operation;
import dev.tarn.spi.Checkpoint;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/** The {@code try_} forms that are computed in Java. */
public final class Attempts {
  private static final Set<Condition> REFUSALS =
      Set.of(
          Condition.NOT_SUPPORTED,
          Condition.LIMIT_EXCEEDED,
          Condition.COLLECTION_SIZE_LIMIT_EXCEEDED);

  private Attempts() {}

  /** Returns an operation that gives NULL where this one fails. An operand's failure stays one. */
  public static RexNode orNull(RexNode expression) {
    Operation operation = (Operation) expression;
    // Strict, so that the operands are computed before the attempt.
    return new OperationBuilder(operation.name(), operation.dataType(), operation.getOperands())
        .java(nullOnFailure(operation.implementation().evaluator()));
  }

  /** Returns an expression that gives NULL where any part of this one fails. */
  public static RexNode whollyOrNull(RexNode expression) {
    // Nothing inside a lambda is left to the engine, whose failures could not be caught.
    Lambda attempt = new Lambda(List.of(), expression);
    return new OperationBuilder("try", attempt.dataType(), List.of(attempt))
        .java(nullOnFailure(arguments -> arguments.apply(0)));
  }

  private static Evaluator nullOnFailure(Evaluator evaluator) {
    return arguments -> {
      try {
        return evaluator.evaluate(arguments);
      } catch (TarnException failure) {
        Checkpoint.pass();
        // A refusal is not a failure: Spark has a value there.
        if (REFUSALS.contains(failure.condition())) {
          throw failure;
        }
        return null;
      }
    };
  }
}
