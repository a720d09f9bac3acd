package dev.tarn.function.collection;

import static dev.tarn.api.SimpleType.DATE;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.INTERVAL;
import static dev.tarn.api.SimpleType.SMALLINT;
import static dev.tarn.api.SimpleType.TIMESTAMP;
import static dev.tarn.api.SimpleType.TINYINT;
import static dev.tarn.value.DateTimes.MICROS_PER_DAY;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.IntervalType;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.value.CalendarInterval;
import dev.tarn.value.DateTimes;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** The function {@code sequence}, for integers, dates and timestamps. */
public final class Sequences {
  /** Spark takes a month to be this long when it decides which way a step goes. */
  private static final long SHORTEST_MONTH_IN_DAYS = 28;

  private Sequences() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "sequence(start, stop[, step])",
        "The integers, dates or timestamps from start to stop, both included.",
        call -> {
          boolean stepsByInterval = call.size() > 2 && isInterval(call.type(2));
          DataType type = call.unify(index -> index < 2 || !stepsByInterval);
          if (type.isIntegral() && !stepsByInterval) {
            return integers(call, type);
          } else if (type.isDatetime() && (call.size() == 2 || stepsByInterval)) {
            return times(call, type);
          }
          throw call.mismatch(
              0, "an integer with an integer step, or a date or timestamp with an interval step");
        });
  }

  private static boolean isInterval(DataType type) {
    return type instanceof IntervalType || type == INTERVAL;
  }

  private static RexNode integers(Call call, DataType type) {
    String step = call.size() > 2 ? "$2" : "CASE WHEN $0 <= $1 THEN 1 ELSE -1 END";
    String steps = "(CAST($1 AS DOUBLE) - $0) / " + step;
    String template =
        "CASE WHEN "
            + steps
            + " > 0 AND "
            + steps
            + " < 1000000 THEN CAST(generate_series($0, $1, "
            + step
            + ") AS $type) ELSE $java END";
    return call.returns(new ArrayType(type))
        .sql(template)
        .java(
            arguments -> {
              long start = arguments.asLong(0);
              long stop = arguments.asLong(1);
              long increment = arguments.size() > 2 ? arguments.asLong(2) : direction(start, stop);
              return Elements.list(
                  length(start, stop, increment), index -> narrow(start + index * increment, type));
            });
  }

  private static Object narrow(long value, DataType type) {
    return switch (type.kind()) {
      case TINYINT -> Byte.valueOf((byte) value);
      case SMALLINT -> Short.valueOf((short) value);
      case INT -> Integer.valueOf((int) value);
      default -> Long.valueOf(value);
    };
  }

  private static int direction(long start, long stop) {
    return start <= stop ? 1 : -1;
  }

  private static int length(long start, long stop, long step) {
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
    return Elements.checkedSize(steps.min(BigInteger.valueOf(Long.MAX_VALUE - 1)).longValue() + 1);
  }

  private static RexNode times(Call call, DataType type) {
    ZoneId zone = type == TIMESTAMP ? call.zone() : ZoneOffset.UTC;
    return call.returns(new ArrayType(type))
        .java(
            arguments -> {
              long start = arguments.asLong(0);
              long stop = arguments.asLong(1);
              CalendarInterval step =
                  arguments.size() > 2
                      ? asCalendarInterval(arguments.value(2))
                      : new CalendarInterval(0, direction(start, stop), 0);
              if (type != DATE) {
                return instants(start, stop, step, zone);
              } else if (step.months() == 0 && step.days() == 0) {
                throw Condition.INVALID_PARAMETER_VALUE.error(
                    "The step of a `sequence` of dates must be at least a day.");
              }
              return instants(start * MICROS_PER_DAY, stop * MICROS_PER_DAY, step, zone).stream()
                  .map(micros -> DateTimes.toDays(micros, zone))
                  .toList();
            });
  }

  private static CalendarInterval asCalendarInterval(Object step) {
    if (step instanceof Integer months) {
      return new CalendarInterval(months, 0, 0);
    } else if (step instanceof Long micros) {
      return new CalendarInterval(0, (int) (micros / MICROS_PER_DAY), micros % MICROS_PER_DAY);
    }
    return (CalendarInterval) step;
  }

  /** Adds each multiple of the step to the start, so that a short month does not shift the rest. */
  private static List<Long> instants(long start, long stop, CalendarInterval step, ZoneId zone) {
    long roughStep =
        (long)
            (step.micros()
                + (double) (step.months() * SHORTEST_MONTH_IN_DAYS + step.days()) * MICROS_PER_DAY);
    List<Long> instants = new ArrayList<>(length(start, stop, roughStep));
    ZonedDateTime first = DateTimes.toInstant(start).atZone(zone);
    Instant last = DateTimes.toInstant(stop);
    Instant next = first.toInstant();
    while (Integer.signum(next.compareTo(last)) != direction(start, stop)) {
      instants.add(DateTimes.toMicros(next));
      if (start == stop) {
        break;
      }
      long count = Elements.checkedSize(instants.size());
      next =
          first
              .plusMonths(count * step.months())
              .plusDays(count * step.days())
              .plus(count * step.micros(), ChronoUnit.MICROS)
              .toInstant();
    }
    return instants;
  }
}
