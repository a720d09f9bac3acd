package dev.tarn.function.math;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.DOUBLE;
import static dev.tarn.api.SimpleType.FLOAT;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.VOID;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import dev.tarn.value.Conversions;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.calcite.rex.RexNode;

/** Functions that give random numbers. */
public final class RandomFunctions {
  private RandomFunctions() {}

  public static void declare(Declarations functions) {
    functions
        .scalar(
            "rand([seed])",
            "A random double from 0 up to 1.",
            call -> {
              Random random = generator(call);
              return call.returns(DOUBLE)
                  .nondeterministic()
                  .sql(call.size() == 0 ? "random()" : null)
                  .java(arguments -> random.nextDouble());
            })
        .alias("random")
        .labelled((name, arguments) -> Declaration.callLabel("rand", arguments));
    functions.scalar(
        "randn([seed])",
        "A random double from the standard normal distribution.",
        call -> {
          Random random = generator(call);
          return call.returns(DOUBLE).nondeterministic().java(arguments -> random.nextGaussian());
        });
    functions.scalar(
        "uniform(min, max[, seed])",
        "A random number from min up to max, of their type.",
        RandomFunctions::uniform);
  }

  private static Random generator(Call call) {
    if (call.size() == 0) {
      return new XorShiftRandom(ThreadLocalRandom.current().nextLong());
    } else if (!call.isConstant(0)) {
      throw Condition.SEED_EXPRESSION_IS_UNFOLDABLE.error(
          "The seed of " + Quoting.name(call.name()) + " must be a constant.");
    } else if (!List.of(INT, BIGINT, VOID).contains(call.type(0))) {
      throw call.mismatch(0, "INT or BIGINT");
    }
    long seed = call.constant(0) instanceof Number number ? number.longValue() : 0;
    call.replace(0, Literal.of(seed));
    return new XorShiftRandom(seed);
  }

  private static RexNode uniform(Call call) {
    DataType type = uniformType(call.numeric(0), call.numeric(1));
    if (!(call.cast(0, DOUBLE).constant(0) instanceof Double min)
        || !(call.cast(1, DOUBLE).constant(1) instanceof Double max)) {
      throw Condition.NOT_SUPPORTED.error(
          "Spark has no defined value for `uniform` with a NULL bound.");
    }
    RexNode fraction = call.context().invoke("rand", call.arguments().subList(2, call.size()));
    return call.context()
        .cast(
            call.invoke("+", Literal.of(min), call.invoke("*", Literal.of(max - min), fraction)),
            type);
  }

  private static DataType uniformType(DataType first, DataType second) {
    for (DataType binary : List.of(DOUBLE, FLOAT)) {
      if (first == binary || second == binary) {
        return binary;
      }
    }
    if (first.isIntegral() != second.isIntegral()) {
      return first.isIntegral() ? second : first;
    }
    return Conversions.alwaysFits(second, first) ? first : second;
  }
}
