package dev.tarn.function;

import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Pieces that the SQL forms of several families share. */
public final class Templates {
  private Templates() {}

  /** Returns the value of an argument that is a constant other than NULL. */
  public static Optional<Object> known(Call call, int index) {
    return call.isConstant(index)
            && Expressions.fold(call.argument(index)) instanceof Literal literal
        ? Optional.ofNullable(literal.value())
        : Optional.empty();
  }

  /** Returns whether an integer argument is a constant that is at least this large. */
  public static boolean isAtLeast(Call call, int index, long least) {
    return known(call, index).filter(value -> ((Number) value).longValue() >= least).isPresent();
  }

  /**
   * Makes a template give NULL when any argument is NULL, which many of DuckDB's functions don't.
   */
  public static String strict(Call call, String template) {
    String anyNull =
        IntStream.range(0, call.size())
            .filter(index -> known(call, index).isEmpty())
            .mapToObj(index -> "$" + index + " IS NULL")
            .collect(Collectors.joining(" OR "));
    return anyNull.isEmpty()
        ? template
        : "CASE WHEN " + anyNull + " THEN NULL ELSE " + template + " END";
  }
}
