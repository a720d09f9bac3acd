package dev.tarn.function;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.expression.SparkType;
import dev.tarn.value.CastMode;
import dev.tarn.value.Conversions;
import java.time.ZoneId;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Expressions that convert a value to another type. */
public final class Casts {
  private Casts() {}

  public static RexNode cast(RexNode value, DataType type, CastMode mode, ZoneId zone) {
    DataType from = SparkType.typeOf(value);
    DataType to = type.erased();
    if (from.equals(to)) {
      return value;
    }
    if (!Conversions.canCast(from, to, mode)) {
      throw Condition.DATATYPE_MISMATCH.error(from.sql() + " cannot be cast to " + to.sql() + ".");
    }
    var converter = Conversions.converter(from, to, mode, zone);
    return new OperationBuilder(mode == CastMode.TRY ? "try_cast" : "cast", to, List.of(value))
        .java(arguments -> converter.apply(arguments.value(0)));
  }
}
