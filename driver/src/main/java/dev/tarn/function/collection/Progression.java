package dev.tarn.function.collection;

import static dev.tarn.api.SimpleType.DATE;
import static dev.tarn.api.SimpleType.TIMESTAMP;
import static dev.tarn.value.DateTimes.MICROS_PER_DAY;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.expression.Arguments;
import dev.tarn.spi.Checkpoint;
import dev.tarn.value.CalendarInterval;
import dev.tarn.value.DateTimes;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** The elements of one {@code sequence}, each of which can be computed without the others. */
sealed interface Progression {
  /**
   * Spark's limit on an array. A sequence that only gives rows is never built, and may reach it.
   */
  long LONGEST = Integer.MAX_VALUE - 15;

  /** Returns the number of elements, and refuses a step that leads nowhere. */
  long length();

  Object element(long index);

  /** Reads the first {@code count} arguments: a start, a stop and perhaps a step. */
  static Progression of(Arguments arguments, int count, DataType type, ZoneId zone) {
    long start = arguments.asLong(0);
    long stop = arguments.asLong(1);
    if (type.isIntegral()) {
      return new Integers(
          start, stop, count > 2 ? arguments.asLong(2) : direction(start, stop), type);
    }
    CalendarInterval step =
        count > 2
            ? asCalendarInterval(arguments.value(2))
            : new CalendarInterval(0, direction(start, stop), 0);
    if (type != DATE) {
      return new Times(start, stop, step, type == TIMESTAMP ? zone : ZoneOffset.UTC, type);
    } else if (step.months() == 0 && step.days() == 0) {
      throw Condition.INVALID_PARAMETER_VALUE.error(
          "The step of a `sequence` of dates must be at least a day.");
    }
    return new Times(start * MICROS_PER_DAY, stop * MICROS_PER_DAY, step, ZoneOffset.UTC, type);
  }

  /** Integers of any width. */
  record Integers(long start, long stop, long step, DataType type) implements Progression {
    @Override
    public long length() {
      return evenLength(start, stop, step);
    }

    @Override
    public Object element(long index) {
      long value = start + index * step;
      return switch (type.kind()) {
        case TINYINT -> Byte.valueOf((byte) value);
        case SMALLINT -> Short.valueOf((short) value);
        case INT -> Integer.valueOf((int) value);
        default -> Long.valueOf(value);
      };
    }
  }

  /** Dates or timestamps, between two instants in microseconds. */
  record Times(long start, long stop, CalendarInterval step, ZoneId zone, DataType type)
      implements Progression {
    /** Spark takes a month to be this long when it decides which way a step goes. */
    private static final long SHORTEST_MONTH_IN_DAYS = 28;

    @Override
    public long length() {
      long days = step.months() * SHORTEST_MONTH_IN_DAYS + step.days();
      long estimate =
          evenLength(
              start,
              stop,
              days == 0 ? step.micros() : (long) (step.micros() + (double) days * MICROS_PER_DAY));
      if (start == stop || isEven()) {
        return estimate;
      }
      Instant last = DateTimes.toInstant(stop);
      long length = 1;
      while (Integer.signum(instant(length).compareTo(last)) != direction(start, stop)) {
        length = checked(length + 1);
      }
      return length;
    }

    @Override
    public Object element(long index) {
      long micros = isEven() ? start + index * step.micros() : DateTimes.toMicros(instant(index));
      return type == DATE ? (Object) DateTimes.toDays(micros, zone) : (Object) micros;
    }

    private boolean isEven() {
      return step.months() == 0 && step.days() == 0;
    }

    /** Adds a multiple of the step to the start, so that a short month does not shift the rest. */
    private Instant instant(long index) {
      Checkpoint.pass();
      return DateTimes.toInstant(start)
          .atZone(zone)
          .plusMonths(index * step.months())
          .plusDays(index * step.days())
          .plus(index * step.micros(), ChronoUnit.MICROS)
          .toInstant();
    }
  }

  private static CalendarInterval asCalendarInterval(Object step) {
    if (step instanceof Integer months) {
      return new CalendarInterval(months, 0, 0);
    } else if (step instanceof Long micros) {
      return new CalendarInterval(0, (int) (micros / MICROS_PER_DAY), micros % MICROS_PER_DAY);
    }
    return (CalendarInterval) step;
  }

  private static int direction(long start, long stop) {
    return start <= stop ? 1 : -1;
  }

  private static long evenLength(long start, long stop, long step) {
    if (start == stop) {
      return 1;
    } else if (Long.signum(step) != direction(start, stop)) {
      throw Condition.INVALID_PARAMETER_VALUE.error(
          "The step of `sequence` does not lead from its start to its stop.");
    }
    BigInteger steps =
        BigInteger.valueOf(stop)
            .subtract(BigInteger.valueOf(start))
            .divide(BigInteger.valueOf(step));
    return checked(steps.min(BigInteger.valueOf(Long.MAX_VALUE - 1)).longValue() + 1);
  }

  private static long checked(long length) {
    if (length > LONGEST) {
      throw Condition.COLLECTION_SIZE_LIMIT_EXCEEDED.error(
          "A sequence cannot have " + length + " elements. The most is " + LONGEST + ".");
    }
    return length;
  }
}
