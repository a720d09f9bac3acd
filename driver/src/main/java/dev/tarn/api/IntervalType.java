package dev.tarn.api;

import java.util.Locale;

/**
 * A length of time, counted either in months or in microseconds.
 *
 * @param start the largest unit
 * @param end the smallest unit
 */
public record IntervalType(Unit start, Unit end) implements DataType {
  /** INTERVAL YEAR TO MONTH. */
  public static final IntervalType YEAR_TO_MONTH = new IntervalType(Unit.YEAR, Unit.MONTH);

  /** INTERVAL DAY TO SECOND. */
  public static final IntervalType DAY_TO_SECOND = new IntervalType(Unit.DAY, Unit.SECOND);

  /** The units of an interval, from the largest to the smallest. */
  public enum Unit {
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND;

    private boolean countsMonths() {
      return this == YEAR || this == MONTH;
    }
  }

  /** Checks that the units are in order, and do not mix months with days. */
  public IntervalType {
    if (start.compareTo(end) > 0 || start.countsMonths() != end.countsMonths()) {
      throw Condition.UNSUPPORTED_DATATYPE.error(
          "INTERVAL " + start + " TO " + end + " is not a type.");
    }
  }

  @Override
  public Kind kind() {
    return start.countsMonths() ? Kind.YEAR_MONTH_INTERVAL : Kind.DAY_TIME_INTERVAL;
  }

  @Override
  public String simpleString() {
    return ("interval " + start + (start == end ? "" : " to " + end)).toLowerCase(Locale.ROOT);
  }
}
