package dev.tarn.function;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.TarnException;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Lambda;
import dev.tarn.expression.SparkType;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** One call being resolved. Its methods check the arguments and replace them by converted ones. */
public final class Call {
  private final String name;
  private final List<Argument> arguments;
  private final Aggregation.Modifiers modifiers;
  private final FunctionContext context;

  Call(
      String name,
      List<Argument> arguments,
      Aggregation.Modifiers modifiers,
      FunctionContext context) {
    this.name = name;
    this.arguments = arguments;
    this.modifiers = modifiers;
    this.context = context;
  }

  /** Returns the name by which the function was called, in lower case. */
  public String name() {
    return name;
  }

  public FunctionContext context() {
    return context;
  }

  public boolean ansi() {
    return context.settings().ansi();
  }

  public ZoneId zone() {
    return context.settings().zone();
  }

  public int size() {
    return arguments.size();
  }

  public RexNode argument(int index) {
    if (arguments.get(index) instanceof Argument.Value value) {
      return value.expression();
    }
    throw Condition.INVALID_LAMBDA_FUNCTION_CALL.error(describe(index) + " cannot be a lambda.");
  }

  public List<RexNode> arguments() {
    return IntStream.range(0, size()).mapToObj(this::argument).toList();
  }

  /** Returns the alias or column name that the argument was written with. */
  public Optional<String> argumentName(int index) {
    return arguments.get(index) instanceof Argument.Value value
        ? Optional.ofNullable(value.name())
        : Optional.empty();
  }

  public DataType type(int index) {
    return SparkType.typeOf(argument(index));
  }

  public boolean isConstant(int index) {
    return Expressions.isConstant(argument(index));
  }

  /** Returns the value of an argument, and refuses one that is not constant. */
  public @Nullable Object constant(int index) {
    if (!isConstant(index)) {
      throw Condition.DATATYPE_MISMATCH.error(describe(index) + " must be a constant.");
    }
    return Expressions.evaluate(argument(index));
  }

  /** Converts the arguments implicitly to these types in order. The last type repeats. */
  public Call takes(DataType... types) {
    for (int i = 0; i < size(); i++) {
      coerce(i, types[Math.min(i, types.length - 1)]);
    }
    return this;
  }

  /** Keeps an argument that has one of the types, or converts it to the first that it can take. */
  public Call coerce(int index, DataType... choices) {
    DataType actual = type(index);
    if (List.of(choices).contains(actual)) {
      return this;
    }
    for (DataType choice : choices) {
      if (actual == SimpleType.BINARY && choice == SimpleType.STRING) {
        return replace(index, Casts.exactText(argument(index)));
      } else if (Coercion.isImplicit(actual, choice, ansi())) {
        return cast(index, choice);
      }
    }
    throw mismatch(
        index, Stream.of(choices).map(DataType::sql).collect(Collectors.joining(" or ")));
  }

  /** Converts an argument as CAST does. */
  public Call cast(int index, DataType type) {
    return replace(index, context.cast(argument(index), type));
  }

  public Call replace(int index, RexNode expression) {
    arguments.set(index, new Argument.Value(expression, argumentName(index).orElse(null)));
    return this;
  }

  /** Requires a number and returns its type. Text and a bare NULL become DOUBLE. */
  public DataType numeric(int index) {
    if (type(index) == SimpleType.STRING || type(index) == SimpleType.VOID) {
      cast(index, SimpleType.DOUBLE);
    } else if (!type(index).isNumeric()) {
      throw mismatch(index, "a number");
    }
    return type(index);
  }

  public ArrayType array(int index) {
    if (type(index) == SimpleType.VOID) {
      cast(index, new ArrayType(SimpleType.VOID));
    }
    if (type(index) instanceof ArrayType array) {
      return array;
    }
    throw mismatch(index, "an array");
  }

  public MapType map(int index) {
    if (type(index) == SimpleType.VOID) {
      cast(index, new MapType(SimpleType.VOID, SimpleType.VOID));
    }
    if (type(index) instanceof MapType map) {
      return map;
    }
    throw mismatch(index, "a map");
  }

  /** Converts all the arguments to their common type, and returns it. */
  public DataType unify() {
    return unify(index -> true);
  }

  /** Converts the arguments at the chosen indexes to their common type, and returns it. */
  public DataType unify(IntPredicate chosen) {
    int[] indexes = IntStream.range(0, size()).filter(chosen).toArray();
    List<DataType> types = IntStream.of(indexes).mapToObj(this::type).toList();
    DataType common =
        Coercion.commonType(types, context.settings()).orElseThrow(() -> incompatible(types));
    IntStream.of(indexes).forEach(index -> cast(index, common));
    return common;
  }

  /** Returns the number of parameters of a lambda, or 0 for any other argument. */
  public int lambdaArity(int index) {
    return arguments.get(index) instanceof Argument.Unbound lambda ? lambda.arity() : 0;
  }

  /** Resolves a lambda whose parameters have these types, and returns the type of its body. */
  public DataType lambda(int index, DataType... parameters) {
    if (!(arguments.get(index) instanceof Argument.Unbound lambda)) {
      replace(index, new Lambda(List.of(), argument(index)));
    } else if (lambda.arity() == parameters.length) {
      replace(index, lambda.binder().apply(List.of(parameters)));
    } else {
      throw Condition.INVALID_LAMBDA_FUNCTION_CALL.error(
          describe(index) + " must be a lambda with " + parameters.length + " parameter(s).");
    }
    return type(index);
  }

  /** Starts an operation on the arguments as they now stand. */
  public OperationBuilder returns(DataType type) {
    return new OperationBuilder(name, type, arguments());
  }

  /** Resolves a call of another function, for those that are defined by others. */
  public RexNode invoke(String function, RexNode... operands) {
    return context.invoke(function, operands);
  }

  public Aggregation.Modifiers modifiers() {
    return modifiers;
  }

  /** Returns a call of an engine's aggregate or window function under this call's modifiers. */
  public RexNode aggregate(String function, DataType type, RexNode... operands) {
    return new Aggregation(function, type, List.of(operands), modifiers);
  }

  /** Returns the error for an argument that is not what {@code expected} describes. */
  public TarnException mismatch(int index, String expected) {
    return Condition.DATATYPE_MISMATCH.error(
        describe(index) + " must be " + expected + ", but it is " + type(index).sql() + ".");
  }

  /** Returns the error for types that cannot be used together. */
  public TarnException incompatible(List<DataType> types) {
    return Condition.DATATYPE_MISMATCH.error(
        Quoting.name(name)
            + " cannot combine "
            + types.stream().distinct().map(DataType::sql).collect(Collectors.joining(" and "))
            + ". Add a CAST.");
  }

  private String describe(int index) {
    return "Argument " + (index + 1) + " of " + Quoting.name(name);
  }
}
