package dev.tarn.value;

import dev.tarn.api.IntervalType;
import dev.tarn.api.IntervalType.Unit;
import java.util.EnumSet;
import java.util.List;

/** The sizes of the units of year-month and day-time intervals. */
public final class Intervals {
  private Intervals() {}

  /** Returns how many months, or how many microseconds, the unit holds. */
  public static long size(Unit unit) {
    return switch (unit) {
      case YEAR -> 12;
      case MONTH -> 1;
      case DAY -> DateTimes.MICROS_PER_DAY;
      case HOUR -> DateTimes.MICROS_PER_HOUR;
      case MINUTE -> DateTimes.MICROS_PER_MINUTE;
      case SECOND -> DateTimes.MICROS_PER_SECOND;
    };
  }

  /** Returns the step between two neighbouring values of the type. */
  public static long step(IntervalType type) {
    return type.end() == Unit.SECOND ? 1 : size(type.end());
  }

  /** Drops the units that the type lacks, or throws {@link ArithmeticException} on overflow. */
  public static Number truncate(long amount, IntervalType type) {
    return WholeNumbers.exact(amount - amount % step(type), type);
  }

  /** Returns the type's units, from the largest to the smallest. */
  static List<Unit> units(IntervalType type) {
    return List.copyOf(EnumSet.range(type.start(), type.end()));
  }
}
