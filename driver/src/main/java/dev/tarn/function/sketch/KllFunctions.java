package dev.tarn.function.sketch;

import static dev.tarn.function.Declaration.Role.AGGREGATE;
import static java.util.Objects.requireNonNull;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.datasketches.kll.KllSketch;

/** KLL sketches of the distribution of numbers, whose bytes are those of Spark's. */
public record KllFunctions(KllKind kind) {
  private static final int DEFAULT_SIZE = 200;
  private static final int LEAST_SIZE = 8;
  private static final int MOST_SIZE = 65_535;

  public static void declare(Declarations functions) {
    Stream.of(KllKind.values()).forEach(kind -> new KllFunctions(kind).declareAll(functions));
  }

  private void declareAll(Declarations functions) {
    String suffix = kind.name().toLowerCase(Locale.ROOT);
    functions.declare(
        AGGREGATE,
        "kll_sketch_agg_" + suffix + "(expr[, k])",
        "A KLL sketch of the values.",
        this::build);
    functions.declare(
        AGGREGATE,
        "kll_merge_agg_" + suffix + "(kll[, k])",
        "The union of the KLL sketches.",
        this::mergeAll);
    functions.scalar(
        "kll_sketch_merge_" + suffix + "(first, second)",
        "The union of two KLL sketches.",
        call ->
            call.takes(SimpleType.BINARY)
                .returns(SimpleType.BINARY)
                .java(
                    arguments -> {
                      KllSketch first = kind.read(arguments.value(0));
                      first.merge(kind.read(arguments.value(1)));
                      return kind.bytes(first);
                    }));
    functions.scalar(
        "kll_sketch_get_n_" + suffix + "(kll)",
        "The number of values that a KLL sketch has seen.",
        call -> ofOne(call, SimpleType.BIGINT, KllSketch::getN));
    functions.scalar(
        "kll_sketch_to_string_" + suffix + "(kll)",
        "A description of a KLL sketch.",
        call -> ofOne(call, SimpleType.STRING, KllSketch::toString));
    functions.scalar(
        "kll_sketch_get_quantile_" + suffix + "(kll, rank)",
        "The value at a rank from 0 to 1, or at each of an array.",
        call -> lookUp(call, SimpleType.DOUBLE, kind.type, this::quantile));
    functions.scalar(
        "kll_sketch_get_rank_" + suffix + "(kll, quantile)",
        "The rank from 0 to 1 of a value, or of each of an array.",
        call -> lookUp(call, kind.type, SimpleType.DOUBLE, kind::rank));
  }

  private RexNode build(Call call) {
    if (!kind.holds(call.type(0))) {
      throw call.mismatch(0, kind.type.sql());
    }
    int size = size(call).orElse(DEFAULT_SIZE);
    return Sketching.ofGroup(call)
        .java(
            arguments -> {
              KllSketch sketch = kind.create(size);
              arguments
                  .asList(0)
                  .forEach(value -> kind.add(sketch, (Number) requireNonNull(value)));
              return finish(sketch);
            });
  }

  private RexNode mergeAll(Call call) {
    OptionalInt size = size(call);
    return Sketching.ofGroup(call.coerce(0, SimpleType.BINARY))
        .java(
            arguments -> {
              List<KllSketch> parts =
                  arguments.asList(0).stream()
                      .map(bytes -> kind.read(requireNonNull(bytes)))
                      .toList();
              KllSketch union =
                  kind.create(size.orElse(parts.isEmpty() ? DEFAULT_SIZE : parts.get(0).getK()));
              parts.forEach(union::merge);
              return size.isPresent() ? finish(union) : kind.bytes(union);
            });
  }

  /** Spark merges a task's sketch into a new one, which changes the order of its bytes. */
  private byte[] finish(KllSketch partial) {
    KllSketch whole = kind.create(partial.getK());
    whole.merge(partial);
    return kind.bytes(whole);
  }

  private static OptionalInt size(Call call) {
    return call.size() == 1
        ? OptionalInt.empty()
        : OptionalInt.of(Sketching.bounded(call, 1, LEAST_SIZE, MOST_SIZE));
  }

  private RexNode ofOne(Call call, DataType result, Function<KllSketch, Object> reader) {
    return call.takes(SimpleType.BINARY)
        .returns(result)
        .java(arguments -> reader.apply(kind.read(arguments.value(0))));
  }

  /** Asks a sketch about a constant, or about each of a constant array. */
  private RexNode lookUp(
      Call call, DataType given, DataType found, BiFunction<KllSketch, Number, Object> question) {
    boolean several = call.type(1) instanceof ArrayType;
    if (several) {
      call.cast(1, new ArrayType(given));
    } else {
      call.coerce(1, given);
    }
    if (call.constant(1) instanceof List<?> items && items.stream().anyMatch(Objects::isNull)) {
      throw call.mismatch(1, "free of NULLs");
    }
    return call.coerce(0, SimpleType.BINARY)
        .returns(several ? new ArrayType(found) : found)
        .java(
            arguments -> {
              KllSketch sketch = kind.read(arguments.value(0));
              if (sketch.isEmpty()) {
                throw Condition.KLL_INVALID_INPUT_SKETCH_BUFFER.error(
                    "The sketch has seen no values.");
              }
              return several
                  ? arguments.asList(1).stream()
                      .map(item -> question.apply(sketch, (Number) requireNonNull(item)))
                      .toList()
                  : question.apply(sketch, (Number) arguments.value(1));
            });
  }

  private Object quantile(KllSketch sketch, Number rank) {
    if (!(rank.doubleValue() >= 0 && rank.doubleValue() <= 1)) {
      throw Condition.KLL_SKETCH_INVALID_QUANTILE_RANGE.error("A rank must be from 0 to 1.");
    }
    return kind.quantile(sketch, rank.doubleValue());
  }
}
