package dev.tarn.parser;

import dev.tarn.api.Condition;
import dev.tarn.parser.ast.Expr;
import dev.tarn.spi.TypedValue;
import java.util.Optional;

/** What a statement's text needs from its connection before it is a syntax tree. */
public interface Bindings {
  /** The bindings of stored text, which has no parameters and only literal names. */
  Bindings NONE = new Bindings() {};

  /** Returns the value of the question mark at this index, from 0. */
  default Optional<TypedValue> positional(int index) {
    return Optional.empty();
  }

  default Optional<TypedValue> named(String name) {
    return Optional.empty();
  }

  /** Evaluates the argument of an IDENTIFIER clause. */
  default TypedValue evaluate(Expr expression) {
    if (expression instanceof Expr.Constant constant) {
      return new TypedValue(constant.type(), constant.value());
    }
    throw Condition.NOT_A_CONSTANT_STRING.error("IDENTIFIER takes only a string literal here.");
  }
}
