package dev.tarn.function.collection;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.INTERVAL;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.IntervalType;
import dev.tarn.expression.Operation;
import dev.tarn.expression.SparkType;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.Sizes;
import dev.tarn.function.SqlForms;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** The function {@code sequence}, for integers, dates and timestamps. */
public final class Sequences {
  private static final String NAME = "sequence";

  private Sequences() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "sequence(start, stop[, step])",
        "The integers, dates or timestamps from start to stop, both included.",
        call -> {
          boolean stepsByInterval = call.size() > 2 && isInterval(call.type(2));
          DataType type = call.unify(index -> index < 2 || !stepsByInterval);
          if (type.isIntegral()
              ? !stepsByInterval
              : type.isDatetime() && (call.size() == 2 || stepsByInterval)) {
            return array(call, type);
          }
          throw call.mismatch(
              0, "an integer with an integer step, or a date or timestamp with an interval step");
        });
  }

  private static boolean isInterval(DataType type) {
    return type instanceof IntervalType || type == INTERVAL;
  }

  /** Returns whether an array is a sequence, whose elements can be computed one by one. */
  public static boolean isSequence(RexNode array) {
    return array instanceof Operation operation && operation.name().equals(NAME);
  }

  /** Returns how many elements the sequence of these operands has, as a BIGINT. */
  public static RexNode length(List<RexNode> operands, ZoneId zone) {
    DataType type = SparkType.typeOf(operands.get(0));
    int count = operands.size();
    String template =
        SqlForms.unless(
            "abs(CAST($1 AS DOUBLE) - $0) > 1e9 OR %1$s = 0 OR ($0 <> $1 AND ($0 < $1) <> (%1$s > 0))"
                .formatted(step(count)),
            "(CAST($1 AS BIGINT) - $0) // " + step(count) + " + 1");
    return new OperationBuilder("sequence_length", BIGINT, operands)
        .sql(type.isIntegral() ? template : null)
        .java(arguments -> Progression.of(arguments, count, type, zone).length());
  }

  /** Returns the element at a BIGINT index, which counts from 0 and is less than the length. */
  public static RexNode element(List<RexNode> operands, RexNode index, ZoneId zone) {
    DataType type = SparkType.typeOf(operands.get(0));
    int count = operands.size();
    String plain = "CAST($0 + " + step(count) + " * $" + count + " AS $type)";
    String template = count > 2 ? SqlForms.unless("abs(CAST($2 AS DOUBLE)) > 1e9", plain) : plain;
    return new OperationBuilder(
            "sequence_element", type, Stream.concat(operands.stream(), Stream.of(index)).toList())
        .sql(type.isIntegral() ? template : null)
        .java(
            arguments ->
                Progression.of(arguments, count, type, zone).element(arguments.asLong(count)));
  }

  private static RexNode array(Call call, DataType type) {
    int count = call.size();
    ZoneId zone = call.zone();
    String template =
        "CASE WHEN %1$s > 0 AND %1$s < %2$s THEN CAST(generate_series($0, $1, %3$s) AS $type) WHEN $0 = $1 AND %3$s IS NOT NULL THEN [$0] ELSE $java END"
            .formatted(
                "(CAST($1 AS DOUBLE) - $0) / " + step(count),
                Sizes.MOST_ELEMENTS_IN_SQL,
                step(count));
    return call.returns(new ArrayType(type))
        .sql(type.isIntegral() ? template : null)
        .java(
            arguments -> {
              Progression progression = Progression.of(arguments, count, type, zone);
              return Elements.list(Sizes.checkedCount(progression.length()), progression::element);
            });
  }

  private static String step(int operandCount) {
    return operandCount > 2 ? "$2" : "CASE WHEN $0 <= $1 THEN 1 ELSE -1 END";
  }
}
