package dev.tarn.function.datetime;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.STRING;
import static dev.tarn.api.SimpleType.TIMESTAMP;
import static dev.tarn.api.SimpleType.TIMESTAMP_NTZ;
import static dev.tarn.value.DateTimes.MICROS_PER_DAY;
import static dev.tarn.value.DateTimes.MICROS_PER_HOUR;
import static dev.tarn.value.DateTimes.MICROS_PER_MILLI;
import static dev.tarn.value.DateTimes.MICROS_PER_MINUTE;
import static dev.tarn.value.DateTimes.MICROS_PER_SECOND;
import static dev.tarn.value.DateTimes.toLocalDateTime;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** The functions that add and count a named unit of time. */
public final class UnitFunctions {
  /** A unit, which is some months or some microseconds. */
  private enum Step {
    YEAR(12, 0),
    QUARTER(3, 0),
    MONTH(1, 0),
    WEEK(0, 7 * MICROS_PER_DAY),
    DAY(0, MICROS_PER_DAY),
    HOUR(0, MICROS_PER_HOUR),
    MINUTE(0, MICROS_PER_MINUTE),
    SECOND(0, MICROS_PER_SECOND),
    MILLISECOND(0, MICROS_PER_MILLI),
    MICROSECOND(0, 1);

    private final long months;
    private final long micros;

    Step(long months, long micros) {
      this.months = months;
      this.micros = micros;
    }
  }

  private UnitFunctions() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "timestampadd(unit, quantity, timestamp)",
        "Adds a number of units, from YEAR to MICROSECOND.",
        UnitFunctions::add);
    functions.scalar(
        "timestampdiff(unit, start, end)",
        "The number of whole units from start to end.",
        UnitFunctions::difference);
  }

  private static RexNode add(Call call) {
    String unit = String.valueOf(call.constant(0));
    Step step = unit.equalsIgnoreCase("DAYOFYEAR") ? Step.DAY : step(unit, call);
    RexNode quantity = call.coerce(1, BIGINT).argument(1);
    RexNode timestamp = call.coerce(2, TIMESTAMP, TIMESTAMP_NTZ).argument(2);
    if (step.months > 0) {
      return Timestamps.plusMonths(call, timestamp, quantity, step.months);
    }
    // Unlike an interval of 24 hours, 24 of these hours ignore a change of the clocks.
    ZoneId zone =
        step.micros < MICROS_PER_DAY ? ZoneOffset.UTC : Timestamps.zoneOf(call.type(2), call);
    return Timestamps.plusDayTime(timestamp, quantity, step.micros, zone);
  }

  private static RexNode difference(Call call) {
    Step step = step(String.valueOf(call.constant(0)), call);
    call.takes(STRING, TIMESTAMP).cast(1, TIMESTAMP_NTZ).cast(2, TIMESTAMP_NTZ);
    if (step.months == 0) {
      return call.returns(BIGINT)
          .sql(wholeUnits(step.micros))
          .java(
              Overflows.ofDatetime(
                  arguments ->
                      Math.subtractExact(arguments.asLong(2), arguments.asLong(1)) / step.micros));
    }
    // A month is complete when the last whole day has reached the starting day of the month.
    String position = "((year(%1$s) * 12 + month(%1$s)) * 32 + day(%1$s))";
    String lastWholeDay = "CAST($1 AS DATE) + CAST(" + wholeUnits(MICROS_PER_DAY) + " AS INTEGER)";
    return call.returns(BIGINT)
        .sql(
            "(("
                + position.formatted(lastWholeDay)
                + " - "
                + position.formatted("$1")
                + ") // "
                + 32 * step.months
                + ")")
        .java(
            arguments ->
                ChronoUnit.MONTHS.between(
                        toLocalDateTime(arguments.asLong(1)), toLocalDateTime(arguments.asLong(2)))
                    / step.months);
  }

  private static String wholeUnits(long unitMicros) {
    return "((epoch_us($2) - epoch_us($1)) // " + unitMicros + ")";
  }

  private static Step step(String unit, Call call) {
    return Stream.of(Step.values())
        .filter(step -> step.name().equalsIgnoreCase(unit))
        .findAny()
        .orElseThrow(
            () ->
                Condition.INVALID_PARAMETER_VALUE.error(
                    "%s is not a unit of %s. Use one of %s."
                        .formatted(
                            Quoting.name(unit),
                            Quoting.name(call.name()),
                            Arrays.toString(Step.values()))));
  }
}
