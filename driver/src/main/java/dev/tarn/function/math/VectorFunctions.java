package dev.tarn.function.math;

import static dev.tarn.api.SimpleType.FLOAT;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.OperationBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Lengths and distances of arrays of FLOAT. They are summed as doubles, and NULL if an element is.
 */
public final class VectorFunctions {
  private static final ArrayType VECTOR = new ArrayType(FLOAT);

  private VectorFunctions() {}

  private interface Measure {
    @Nullable Double of(double[] left, double[] right);
  }

  private interface FromNorm {
    @Nullable Object of(double[] vector, double norm);
  }

  public static void declare(Declarations functions) {
    functions.scalar(
        "vector_inner_product(left, right)",
        "The dot product of two arrays of FLOAT.",
        call -> between(call, VectorFunctions::dot));
    functions.scalar(
        "vector_cosine_similarity(left, right)",
        "The cosine of the angle between two arrays of FLOAT, or NULL if one is all zeros.",
        call -> between(call, VectorFunctions::cosine));
    functions.scalar(
        "vector_l2_distance(left, right)",
        "The Euclidean distance between two arrays of FLOAT.",
        call -> between(call, VectorFunctions::distance));
    functions
        .scalar(
            "vector_norm(vector[, degree])",
            "The norm of an array of FLOAT, of degree 1F, 2F (the default) or infinity.",
            call -> withNorm(call, FLOAT, (vector, norm) -> (float) norm))
        .labelledWithDefault(1, "2.0");
    functions
        .scalar(
            "vector_normalize(vector[, degree])",
            "The array of FLOAT divided by its norm, or NULL if it is all zeros.",
            call -> withNorm(call, VECTOR, VectorFunctions::normalized))
        .labelledWithDefault(1, "2.0");
  }

  /** Returns an argument, and refuses one that is not an array of FLOAT. */
  public static RexNode vector(Call call, int index) {
    if (!call.type(index).equals(VECTOR)) {
      throw call.mismatch(index, VECTOR.sql());
    }
    return call.argument(index);
  }

  public static void requireOneLength(String function, int first, int second) {
    if (first != second) {
      throw Condition.VECTOR_DIMENSION_MISMATCH.error(
          "%s needs vectors of one length, and has one of %d and one of %d."
              .formatted(Quoting.name(function), first, second));
    }
  }

  /** Returns the elements, or null if one is NULL. */
  public static double @Nullable [] elements(List<?> vector) {
    return vector.stream().anyMatch(Objects::isNull)
        ? null
        : vector.stream().map(Float.class::cast).mapToDouble(Float::doubleValue).toArray();
  }

  private static RexNode between(Call call, Measure measure) {
    return new OperationBuilder(call.name(), FLOAT, List.of(vector(call, 0), vector(call, 1)))
        .java(
            arguments -> {
              requireOneLength(call.name(), arguments.asList(0).size(), arguments.asList(1).size());
              double[] left = elements(arguments.asList(0));
              double[] right = elements(arguments.asList(1));
              Double result = left == null || right == null ? null : measure.of(left, right);
              return result == null ? null : result.floatValue();
            });
  }

  private static RexNode withNorm(Call call, DataType type, FromNorm result) {
    if (call.size() > 1 && call.type(1) != FLOAT) {
      throw call.mismatch(1, "FLOAT");
    }
    RexNode degree = call.size() > 1 ? call.argument(1) : new Literal(FLOAT, 2F);
    return new OperationBuilder(call.name(), type, List.of(vector(call, 0), degree))
        .java(
            arguments -> {
              ToDoubleFunction<double[]> norm = norm(arguments.asDouble(1));
              double[] vector = elements(arguments.asList(0));
              return vector == null ? null : result.of(vector, norm.applyAsDouble(vector));
            });
  }

  private static ToDoubleFunction<double[]> norm(double degree) {
    if (degree == 1) {
      return vector -> Arrays.stream(vector).map(Math::abs).reduce(0, Double::sum);
    } else if (degree == 2) {
      return vector -> Math.sqrt(dot(vector, vector));
    } else if (degree == Double.POSITIVE_INFINITY) {
      return vector -> Arrays.stream(vector).map(Math::abs).reduce(0, Math::max);
    }
    throw Condition.INVALID_VECTOR_NORM_DEGREE.error(
        "The degree of a norm is 1, 2 or infinity, not " + degree + ".");
  }

  private static @Nullable Object normalized(double[] vector, double norm) {
    return norm == 0 && vector.length > 0
        ? null
        : Arrays.stream(vector).mapToObj(element -> (float) (element / norm)).toList();
  }

  private static double dot(double[] left, double[] right) {
    return IntStream.range(0, left.length)
        .mapToDouble(i -> left[i] * right[i])
        .reduce(0, Double::sum);
  }

  private static @Nullable Double cosine(double[] left, double[] right) {
    double lengths = Math.sqrt(dot(left, left) * dot(right, right));
    return lengths == 0 ? null : dot(left, right) / lengths;
  }

  private static double distance(double[] left, double[] right) {
    double[] gap = IntStream.range(0, left.length).mapToDouble(i -> left[i] - right[i]).toArray();
    return Math.sqrt(dot(gap, gap));
  }
}
