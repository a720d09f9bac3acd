package dev.tarn.function.sketch;

import static dev.tarn.function.Declaration.Role.AGGREGATE;

import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** Tuple sketches, which are theta sketches with a number for each key. */
public record TupleFunctions(String suffix, SimpleType type, SimpleType totalType) {
  private static final String SIZE = ", lgNomEntries = 12";
  private static final String MODE = ", mode = 'sum'";
  private static final int LEAST_SIZE = 4;
  private static final int MOST_SIZE = 26;

  public static void declare(Declarations functions) {
    for (TupleFunctions kind :
        List.of(
            new TupleFunctions("double", SimpleType.DOUBLE, SimpleType.DOUBLE),
            new TupleFunctions("integer", SimpleType.INT, SimpleType.BIGINT))) {
      kind.declareAggregates(functions);
      kind.declareSetOperations(functions);
      kind.declareReaders(functions);
    }
  }

  private void declareAggregates(Declarations functions) {
    functions
        .declare(
            AGGREGATE,
            "tuple_sketch_agg_" + suffix + "(key, summary" + SIZE + MODE + ")",
            "A tuple sketch of the keys. The mode is sum, min, max or alwaysone.",
            this::build)
        .withNamedArguments();
    functions
        .declare(
            AGGREGATE,
            "tuple_union_agg_" + suffix + "(child" + SIZE + MODE + ")",
            "The union of the tuple sketches.",
            call -> {
              int size = size(call, 1);
              TupleSketches<?, ?> sketches = inMode(call, 2);
              return Sketching.ofGroup(Sketching.takesSketches(call, 1))
                  .java(arguments -> sketches.union(arguments.asList(0), size));
            })
        .withNamedArguments();
    functions.declare(
        AGGREGATE,
        "tuple_intersection_agg_" + suffix + "(child" + MODE + ")",
        "The intersection of the tuple sketches.",
        call -> {
          TupleSketches<?, ?> sketches = inMode(call, 1);
          return Sketching.ofGroup(Sketching.takesSketches(call, 1))
              .java(arguments -> sketches.intersection(arguments.asList(0)));
        });
  }

  private void declareSetOperations(Declarations functions) {
    for (boolean theta : List.of(false, true)) {
      String start = (theta ? "theta_" : "") + suffix + "(first, second";
      String operands = theta ? "a tuple sketch and a theta sketch." : "two tuple sketches.";
      functions
          .scalar(
              "tuple_union_" + start + SIZE + MODE + ")",
              "The union of " + operands,
              call -> {
                int size = size(call, 2);
                TupleSketches<?, ?> sketches = inMode(call, 3);
                return ofTwo(
                    call,
                    (first, second) ->
                        theta
                            ? sketches.unionWithTheta(first, second, size)
                            : sketches.union(List.of(first, second), size));
              })
          .withNamedArguments();
      functions.scalar(
          "tuple_intersection_" + start + MODE + ")",
          "The intersection of " + operands,
          call -> {
            TupleSketches<?, ?> sketches = inMode(call, 2);
            return ofTwo(
                call,
                theta
                    ? sketches::intersectionWithTheta
                    : (first, second) -> sketches.intersection(List.of(first, second)));
          });
      functions.scalar(
          "tuple_difference_" + start + ")",
          "The difference of " + operands,
          call -> ofTwo(call, theta ? inAnyMode()::differenceWithTheta : inAnyMode()::difference));
    }
  }

  private void declareReaders(Declarations functions) {
    functions.scalar(
        "tuple_sketch_estimate_" + suffix + "(child)",
        "The number of distinct keys that a tuple sketch estimates.",
        call -> ofOne(call, SimpleType.DOUBLE, bytes -> inAnyMode().read(bytes).getEstimate()));
    functions.scalar(
        "tuple_sketch_theta_" + suffix + "(child)",
        "The share of the keys that a tuple sketch keeps.",
        call -> ofOne(call, SimpleType.DOUBLE, bytes -> inAnyMode().read(bytes).getTheta()));
    functions.scalar(
        "tuple_sketch_summary_" + suffix + "(child" + MODE + ")",
        "The numbers that a tuple sketch keeps, combined.",
        call -> ofOne(call, totalType, inMode(call, 1)::total));
  }

  private RexNode build(Call call) {
    DataType keyType = call.coerce(0, SketchKeys.TYPES.toArray(DataType[]::new)).type(0);
    int size = size(call, 2);
    TupleSketches<?, ?> sketches = inMode(call, 3);
    RexNode pair = call.invoke("struct", call.argument(0), call.coerce(1, type).argument(1));
    return Sketching.ofGroup(call.replace(0, pair).replace(1, Literal.TRUE))
        .java(arguments -> sketches.build(arguments.asList(0), keyType, size));
  }

  private static RexNode ofOne(Call call, DataType result, Function<Object, Object> reader) {
    return Sketching.takesSketches(call, 1)
        .returns(result)
        .java(arguments -> reader.apply(arguments.value(0)));
  }

  private static RexNode ofTwo(Call call, BiFunction<Object, Object, byte[]> operation) {
    return Sketching.takesSketches(call, 2)
        .returns(SimpleType.BINARY)
        .java(arguments -> operation.apply(arguments.value(0), arguments.value(1)));
  }

  private static int size(Call call, int index) {
    return Sketching.bounded(call, index, LEAST_SIZE, MOST_SIZE);
  }

  private TupleSketches<?, ?> inMode(Call call, int index) {
    Object given = call.constant(index);
    return inMode(
        Stream.of(Summaries.Mode.values())
            .filter(mode -> given instanceof String name && name.equalsIgnoreCase(mode.name()))
            .findFirst()
            .orElseThrow(() -> call.mismatch(index, "'sum', 'min', 'max' or 'alwaysone'")));
  }

  private TupleSketches<?, ?> inAnyMode() {
    return inMode(Summaries.Mode.SUM);
  }

  private TupleSketches<?, ?> inMode(Summaries.Mode mode) {
    return type == SimpleType.DOUBLE
        ? new TupleSketches<>(Summaries.ofDoubles(mode))
        : new TupleSketches<>(Summaries.ofIntegers(mode));
  }
}
