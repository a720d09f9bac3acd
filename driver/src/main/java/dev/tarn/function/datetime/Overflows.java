package dev.tarn.function.datetime;

import dev.tarn.api.Condition;
import dev.tarn.expression.Evaluator;
import java.time.DateTimeException;

/** Reports the overflows of {@code java.time} and of exact arithmetic as SQL errors. */
final class Overflows {
  private Overflows() {}

  static Evaluator ofDatetime(Evaluator evaluator) {
    return as(Condition.DATETIME_OVERFLOW, evaluator);
  }

  static Evaluator ofInterval(Evaluator evaluator) {
    return as(Condition.INTERVAL_ARITHMETIC_OVERFLOW, evaluator);
  }

  static Evaluator as(Condition condition, Evaluator evaluator) {
    return arguments -> {
      try {
        return evaluator.evaluate(arguments);
      } catch (ArithmeticException | DateTimeException e) {
        throw condition.error(
            "The result is out of the range of its date, timestamp or interval type. Use smaller amounts.",
            e);
      }
    };
  }
}
