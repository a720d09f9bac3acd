package dev.tarn.function;

import dev.tarn.api.DataType;
import dev.tarn.expression.Evaluator;
import dev.tarn.expression.Implementation;
import dev.tarn.expression.Operation;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Describes an operation. {@link Implementation} explains the parts and the template syntax. */
public final class OperationBuilder {
  private final String name;
  private final DataType type;
  private final List<RexNode> operands;
  private @Nullable String template;
  private @Nullable String sparkTemplate;
  private boolean strict = true;
  private boolean deterministic = true;

  public OperationBuilder(String name, DataType type, List<? extends RexNode> operands) {
    this.name = name;
    this.type = type;
    this.operands = List.copyOf(operands);
  }

  /** Returns {@code $0}, {@code $1}, … for this many operands, joined by the separator. */
  public static String placeholders(int count, String separator) {
    return IntStream.range(0, count).mapToObj(i -> "$" + i).collect(Collectors.joining(separator));
  }

  /** Sets the SQL form. Null means that there is none for these operands. */
  public OperationBuilder sql(@Nullable String newTemplate) {
    template = newTemplate;
    return this;
  }

  /** Sets the form for a Spark cluster. A function needs none, since its call is kept whole. */
  public OperationBuilder spark(@Nullable String newTemplate) {
    sparkTemplate = newTemplate;
    return this;
  }

  /** Lets the Java form see NULL operands. */
  public OperationBuilder acceptingNull() {
    strict = false;
    return this;
  }

  public OperationBuilder nondeterministic() {
    deterministic = false;
    return this;
  }

  /** Sets the Java form, and returns the finished operation. */
  public RexNode java(Evaluator evaluator) {
    return new Operation(
        name,
        type,
        operands,
        new Implementation(evaluator, template, sparkTemplate, strict, deterministic));
  }
}
