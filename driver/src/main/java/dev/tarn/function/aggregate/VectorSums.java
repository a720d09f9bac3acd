package dev.tarn.function.aggregate;

import static dev.tarn.function.Declaration.Role.AGGREGATE;

import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.math.VectorFunctions;
import dev.tarn.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rex.RexNode;

/**
 * Sums and means of arrays of FLOAT, element by element. An array with a NULL in it is left out.
 */
final class VectorSums {
  private VectorSums() {}

  /** Takes one more element into a result, in FLOAT as Spark does. */
  private interface Step {
    float next(float result, float element, long count);
  }

  static void declare(Declarations functions) {
    functions.declare(
        AGGREGATE,
        "vector_sum(array)",
        "The sum of arrays of FLOAT, element by element.",
        call -> resolve(call, (sum, element, count) -> sum + element));
    functions.declare(
        AGGREGATE,
        "vector_avg(array)",
        "The mean of arrays of FLOAT, element by element.",
        call -> resolve(call, (mean, element, count) -> mean + (element - mean) * (1F / count)));
  }

  private static RexNode resolve(Call call, Step step) {
    Rows rows = Rows.of(call);
    return rows.finish(call.type(0), rows.values(VectorFunctions.vector(call, 0)))
        .java(
            arguments -> {
              List<Float> result = new ArrayList<>();
              long count = 0;
              for (Object row : arguments.asList(0)) {
                double[] vector =
                    VectorFunctions.elements(Values.list(Objects.requireNonNull(row)));
                if (vector == null) {
                  continue;
                } else if (count++ == 0) {
                  result.addAll(Collections.nCopies(vector.length, 0F));
                }
                VectorFunctions.requireOneLength(call.name(), result.size(), vector.length);
                for (int i = 0; i < vector.length; i++) {
                  result.set(i, step.next(result.get(i), (float) vector[i], count));
                }
              }
              return count == 0 ? null : result;
            });
  }
}
