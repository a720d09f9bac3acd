package dev.tarn.function;

import dev.tarn.api.DataType;
import dev.tarn.expression.Lambda;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** An argument as the query wrote it. */
public sealed interface Argument {
  /**
   * An expression.
   *
   * @param name its alias or column name, which {@code struct} gives to the field
   */
  record Value(RexNode expression, @Nullable String name) implements Argument {}

  /** A lambda, whose body can be resolved only once its function has typed the parameters. */
  record Unbound(int arity, Function<List<DataType>, Lambda> binder) implements Argument {}
}
