package dev.tarn.expression;

import dev.tarn.spi.Checkpoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** An expression made ready to run in Java. Several threads may run it at once. */
public final class Program {
  private final List<RexNode> inputs = new ArrayList<>();
  private final List<Integer> inputSlots = new ArrayList<>();
  private final Map<RexNode, Integer> slots = new HashMap<>();
  private final Predicate<Operation> computedOutside;
  private final Step root;

  private interface Step {
    @Nullable Object run(@Nullable Object[] frame);
  }

  private record LambdaStep(int[] parameterSlots, Step body) implements Step {
    @Override
    public @Nullable Object run(@Nullable Object[] frame) {
      return body.run(frame);
    }
  }

  private Program(RexNode expression, Predicate<Operation> computedOutside) {
    this.computedOutside = computedOutside;
    this.root =
        expression instanceof Operation operation
            ? compileCall(operation, false)
            : compile(expression, false);
  }

  /** Compiles all the operations of an expression. Its inputs are its columns and sub-queries. */
  public static Program of(RexNode expression) {
    return new Program(expression, operation -> false);
  }

  /**
   * Compiles the top operation with those below it that have no SQL form. The others become inputs,
   * except inside a lambda.
   */
  public static Program ofJavaPart(Operation operation) {
    return new Program(operation, operand -> operand.implementation().template() != null);
  }

  /** Returns the expressions whose values {@link #run} takes, in order. */
  public List<RexNode> inputs() {
    return Collections.unmodifiableList(inputs);
  }

  public @Nullable Object run(@Nullable Object... inputValues) {
    // Without a lambda's variables, the inputs are the whole frame and nothing writes to it.
    if (slots.size() == inputValues.length) {
      return root.run(inputValues);
    }
    @Nullable Object[] frame = new Object[slots.size()];
    for (int i = 0; i < inputValues.length; i++) {
      frame[inputSlots.get(i)] = inputValues[i];
    }
    return root.run(frame);
  }

  private Step compile(RexNode node, boolean inLambda) {
    if (node instanceof Literal literal) {
      Object value = literal.value();
      return frame -> value;
    } else if (node instanceof Lambda lambda) {
      int[] parameterSlots = lambda.parameters().stream().mapToInt(this::slotOf).toArray();
      return new LambdaStep(parameterSlots, compile(lambda.body(), true));
    } else if (node instanceof Operation operation
        && (inLambda || !computedOutside.test(operation))) {
      return compileCall(operation, inLambda);
    }
    if (!slots.containsKey(node)) {
      inputs.add(node);
      inputSlots.add(slotOf(node));
    }
    int slot = slotOf(node);
    return frame -> frame[slot];
  }

  private int slotOf(RexNode node) {
    return slots.computeIfAbsent(node, unused -> slots.size());
  }

  private Step compileCall(Operation operation, boolean inLambda) {
    Step[] operands =
        operation.getOperands().stream()
            .map(operand -> compile(operand, inLambda))
            .toArray(Step[]::new);
    Evaluator evaluator = operation.implementation().evaluator();
    if (!operation.implementation().strict()) {
      return frame -> evaluator.evaluate(new LazyArguments(operands, frame));
    }
    return frame -> {
      LazyArguments arguments = new LazyArguments(operands, frame);
      for (int i = 0; i < operands.length; i++) {
        if (!(operands[i] instanceof LambdaStep) && arguments.isNull(i)) {
          return null;
        }
      }
      return evaluator.evaluate(arguments);
    };
  }

  private static final class LazyArguments implements Arguments {
    private static final Object COMPUTED_NULL = new Object();

    private final Step[] operands;
    private final @Nullable Object[] frame;
    private final @Nullable Object[] computed;

    LazyArguments(Step[] operands, @Nullable Object[] frame) {
      this.operands = operands;
      this.frame = frame;
      this.computed = new Object[operands.length];
    }

    @Override
    public int size() {
      return operands.length;
    }

    @Override
    public @Nullable Object get(int index) {
      if (computed[index] == null) {
        computed[index] = Objects.requireNonNullElse(operands[index].run(frame), COMPUTED_NULL);
      }
      return computed[index] == COMPUTED_NULL ? null : computed[index];
    }

    @Override
    public @Nullable Object apply(int index, @Nullable Object... values) {
      Checkpoint.pass();
      LambdaStep lambda = (LambdaStep) operands[index];
      // A lambda may shadow the variable of one around it, so it runs on a copy.
      @Nullable Object[] inner = frame.clone();
      for (int i = 0; i < lambda.parameterSlots.length; i++) {
        inner[lambda.parameterSlots[i]] = values[i];
      }
      return lambda.run(inner);
    }
  }
}
