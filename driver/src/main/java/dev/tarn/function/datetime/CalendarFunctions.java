package dev.tarn.function.datetime;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.BOOLEAN;
import static dev.tarn.api.SimpleType.DATE;
import static dev.tarn.api.SimpleType.DOUBLE;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.STRING;
import static dev.tarn.api.SimpleType.TIMESTAMP;
import static dev.tarn.api.SimpleType.VOID;
import static dev.tarn.value.DateTimes.MICROS_PER_DAY;
import static dev.tarn.value.DateTimes.MICROS_PER_SECOND;
import static dev.tarn.value.DateTimes.startOfDay;
import static dev.tarn.value.DateTimes.toDays;
import static dev.tarn.value.DateTimes.toLocalDate;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.function.Call;
import dev.tarn.function.Casts;
import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.SqlForms;
import dev.tarn.value.CastMode;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that move through the calendar by days and months. */
public final class CalendarFunctions {
  private static final long SECONDS_PER_DAY = MICROS_PER_DAY / MICROS_PER_SECOND;
  private static final double SECONDS_PER_MONTH = 31.0 * SECONDS_PER_DAY;

  private CalendarFunctions() {}

  public static void declare(Declarations functions) {
    functions
        .scalar(
            "date_add(start, days)",
            "The date this many days later.",
            call -> plusDays(date(call), dayCount(call), 1))
        .alias("dateadd")
        .labelled((name, arguments) -> Declaration.callLabel("date_add", arguments));
    functions.scalar(
        "date_sub(start, days)",
        "The date this many days earlier.",
        call -> plusDays(date(call), dayCount(call), -1));
    functions
        .scalar(
            "datediff(end, start)",
            "The number of days from start to end.",
            call ->
                call.takes(DATE)
                    .returns(INT)
                    .sql("CAST($0 - $1 AS INTEGER)")
                    .java(arguments -> arguments.asInt(0) - arguments.asInt(1)))
        .alias("date_diff");
    functions.scalar(
        "add_months(start, months)",
        "The date this many months later, or the last day of that month.",
        call -> plusMonths(date(call), call.coerce(1, INT).argument(1)));
    functions.scalar(
        "months_between(end, start, roundOff = true)",
        "The months from start to end, counting a part of a month in 31sts.",
        CalendarFunctions::monthsBetween);
    functions.scalar(
        "last_day(date)",
        "The last day of the date's month.",
        call ->
            call.takes(DATE)
                .returns(DATE)
                .sql("last_day($0)")
                .java(
                    Overflows.ofDatetime(
                        arguments ->
                            toDays(
                                toLocalDate(arguments.asInt(0))
                                    .with(TemporalAdjusters.lastDayOfMonth())))));
    functions.scalar(
        "next_day(start, day_of_week)",
        "The first later date that falls on a day such as 'Mon'.",
        CalendarFunctions::nextDay);
  }

  /** Adds or subtracts days. As in Spark, the sum wraps around at the ends of INT. */
  static RexNode plusDays(RexNode date, RexNode days, int sign) {
    return new OperationBuilder(sign > 0 ? "date_add" : "date_sub", DATE, List.of(date, days))
        .sql(Timestamps.unlessFar(sign > 0 ? "($0 + $1)" : "($0 - $1)", "1e9"))
        .java(arguments -> arguments.asInt(0) + sign * arguments.asInt(1));
  }

  static RexNode plusMonths(RexNode date, RexNode months) {
    return new OperationBuilder("add_months", DATE, List.of(date, months))
        .sql(Timestamps.unlessFar("CAST($0 + to_months($1) AS DATE)", "1e5"))
        .java(
            Overflows.as(
                Condition.ARITHMETIC_OVERFLOW,
                arguments ->
                    toDays(toLocalDate(arguments.asInt(0)).plusMonths(arguments.asInt(1)))));
  }

  static boolean isDayCount(DataType type) {
    return type.isIntegral() && type != BIGINT;
  }

  private static RexNode date(Call call) {
    return call.coerce(0, DATE).argument(0);
  }

  private static RexNode dayCount(Call call) {
    DataType type = call.type(1);
    if (!isDayCount(type)
        && type != VOID
        && !(type == STRING && (call.ansi() || call.isConstant(1)))) {
      throw call.mismatch(1, "INT, SMALLINT or TINYINT");
    }
    return Casts.cast(call.argument(1), INT, CastMode.ANSI, call.zone());
  }

  private static RexNode monthsBetween(Call call) {
    ZoneId zone = call.zone();
    OptionalLong offset = SqlForms.fixedOffset(zone);
    return call.takes(TIMESTAMP, TIMESTAMP, BOOLEAN)
        .returns(DOUBLE)
        .sql(
            offset.isEmpty()
                ? null
                : monthsBetweenSql(
                    SqlForms.shift("$0", offset.getAsLong()),
                    SqlForms.shift("$1", offset.getAsLong())))
        .java(
            Overflows.ofDatetime(
                arguments -> {
                  double months = monthsBetween(arguments.asLong(0), arguments.asLong(1), zone);
                  return arguments.asBoolean(2) ? Math.round(months * 1e8) / 1e8 : months;
                }));
  }

  private static double monthsBetween(long end, long start, ZoneId zone) {
    LocalDate last = toLocalDate(toDays(end, zone));
    LocalDate first = toLocalDate(toDays(start, zone));
    double months =
        (last.getYear() - first.getYear()) * 12.0 + last.getMonthValue() - first.getMonthValue();
    boolean bothEndMonths =
        last.getDayOfMonth() == last.lengthOfMonth()
            && first.getDayOfMonth() == first.lengthOfMonth();
    if (last.getDayOfMonth() == first.getDayOfMonth() || bothEndMonths) {
      return months;
    }
    return months
        + (double) (secondOfMonth(end, last, zone) - secondOfMonth(start, first, zone))
            / SECONDS_PER_MONTH;
  }

  private static long secondOfMonth(long timestamp, LocalDate date, ZoneId zone) {
    return date.getDayOfMonth() * SECONDS_PER_DAY
        + (timestamp - startOfDay(toDays(date), zone)) / MICROS_PER_SECOND;
  }

  private static String monthsBetweenSql(String end, String start) {
    String second = "(((day(%1$s) * 24 + hour(%1$s)) * 60 + minute(%1$s)) * 60 + second(%1$s))";
    String endsMonth = "day(%1$s) = day(last_day(%1$s))";
    String months =
        "(date_diff('month', %2$s, %1$s) + CASE WHEN day(%1$s) = day(%2$s) OR (%3$s AND %4$s) THEN 0e0 ELSE (%5$s - %6$s) / %7$se0 END)"
            .formatted(
                end,
                start,
                endsMonth.formatted(end),
                endsMonth.formatted(start),
                second.formatted(end),
                second.formatted(start),
                SECONDS_PER_MONTH);
    return "CASE $2 WHEN true THEN floor(%1$s * 1e8 + 0.5e0) / 1e8 WHEN false THEN %1$s END"
        .formatted(months);
  }

  private static RexNode nextDay(Call call) {
    boolean ansi = call.ansi();
    call.takes(DATE, STRING);
    DayOfWeek constant = SqlForms.known(call, 1).map(name -> dayOfWeek((String) name)).orElse(null);
    return call.returns(DATE)
        .sql(
            constant == null
                ? null
                : "($0 + CAST(("
                    + (constant.getValue() + 6)
                    + " - isodow($0)) % 7 + 1 AS INTEGER))")
        .java(
            Overflows.ofDatetime(
                arguments -> {
                  DayOfWeek day = dayOfWeek(arguments.asString(1));
                  if (day == null && ansi) {
                    throw Condition.ILLEGAL_DAY_OF_WEEK.error(
                        Quoting.string(arguments.asString(1))
                            + " is not a day of the week. Write one such as 'MO', 'MON' or 'MONDAY'.");
                  }
                  return day == null
                      ? null
                      : toDays(toLocalDate(arguments.asInt(0)).with(TemporalAdjusters.next(day)));
                }));
  }

  private static @Nullable DayOfWeek dayOfWeek(String name) {
    String wanted = name.toUpperCase(Locale.ROOT);
    boolean shortened = wanted.length() == 2 || wanted.length() == 3;
    return Stream.of(DayOfWeek.values())
        .filter(day -> shortened ? day.name().startsWith(wanted) : day.name().equals(wanted))
        .findAny()
        .orElse(null);
  }
}
