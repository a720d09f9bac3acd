package dev.tarn.value;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.IntervalType;
import dev.tarn.api.IntervalType.Unit;
import dev.tarn.api.Quoting;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints and parses intervals. */
public final class IntervalText {
  private static final Pattern WHOLE_LITERAL =
      Pattern.compile("(?i)INTERVAL\\s+([+-]?)'([^']*)'\\s+(\\w+)(?:\\s+TO\\s+(\\w+))?");

  /** The type and the value of an interval literal. */
  public record Parsed(IntervalType type, Object value) {}

  private IntervalText() {}

  /** Returns what a cast to STRING gives, such as {@code INTERVAL '1-2' YEAR TO MONTH}. */
  public static String format(Object value, IntervalType type) {
    String units = type.sql().substring("INTERVAL ".length());
    return "INTERVAL '" + fields(((Number) value).longValue(), type) + "' " + units;
  }

  /** Returns text such as {@code 1 years 2 months 3.5 seconds}. */
  public static String format(CalendarInterval interval) {
    long micros = interval.micros();
    StringJoiner text = new StringJoiner(" ").setEmptyValue("0 seconds");
    addUnlessZero(text, interval.months() / 12, "years");
    addUnlessZero(text, interval.months() % 12, "months");
    addUnlessZero(text, interval.days(), "days");
    addUnlessZero(text, micros / DateTimes.MICROS_PER_HOUR, "hours");
    addUnlessZero(
        text, micros % DateTimes.MICROS_PER_HOUR / DateTimes.MICROS_PER_MINUTE, "minutes");
    if (micros % DateTimes.MICROS_PER_MINUTE != 0) {
      text.add(seconds(BigInteger.valueOf(micros % DateTimes.MICROS_PER_MINUTE)) + " seconds");
    }
    return text.toString();
  }

  /** Returns what a result set shows: {@code 1-2} or {@code 3 04:05:06.000000000}. */
  public static String formatForClient(Object value, IntervalType type) {
    long amount = ((Number) value).longValue();
    if (type.kind() == DataType.Kind.YEAR_MONTH_INTERVAL) {
      return fields(amount, IntervalType.YEAR_TO_MONTH);
    }
    long fraction = amount % DateTimes.MICROS_PER_SECOND;
    String whole = fields(Math.abs(amount - fraction), IntervalType.DAY_TO_SECOND);
    return String.format(
        Locale.ROOT, "%s%s.%06d000", amount < 0 ? "-" : "", whole, Math.abs(fraction));
  }

  /**
   * Reads the literal {@code INTERVAL 1 DAY 2 HOURS}.
   *
   * @param amounts each number, or the content of its string, after any sign written before it
   * @param units the word after each amount
   */
  public static Parsed parseUnits(List<String> amounts, List<String> units) {
    StringJoiner text = new StringJoiner(" ");
    for (int i = 0; i < amounts.size(); i++) {
      String amount = amounts.get(i);
      if (amount.chars().anyMatch(Character::isLetter)) {
        throw Condition.INVALID_OPERATION.error(
            "The amount of an interval must be a plain number, not "
                + Quoting.string(amount)
                + ".");
      }
      text.add(amount.replaceFirst("^(--|\\+(?=[+-]))", "")).add(units.get(i));
    }
    return parseUnits(text.toString());
  }

  /** Reads amounts and units such as {@code 1 day 2 hours}. */
  public static Parsed parseUnits(String text) {
    return UnitList.parse(text).toLiteral();
  }

  /** Reads the string of the literal {@code INTERVAL '1 day 2 hours'}. */
  public static Parsed parseLiteral(String text) {
    UnitList list = UnitList.tryParse(text);
    if (list == null) {
      throw Condition.INVALID_TYPED_LITERAL.error(
          Quoting.string(text)
              + " is not an INTERVAL. Write amounts and units, as in '1 day 2 hours'.");
    }
    return list.toLiteral();
  }

  /** Reads the literal {@code INTERVAL '1-2' YEAR TO MONTH}, with or without a minus before it. */
  public static Parsed parseRange(boolean negated, String text, String from, String to) {
    Unit start = findUnit(from);
    Unit end = findUnit(to);
    if (start == null
        || end == null
        || start.compareTo(end) >= 0
        || (start.compareTo(Unit.DAY) < 0 && end != Unit.MONTH)) {
      throw Condition.INVALID_INTERVAL_FORMAT.error(
          "An interval cannot run from %s to %s. Use YEAR TO MONTH, or two of DAY, HOUR, MINUTE and SECOND in that order."
              .formatted(from, to));
    }
    IntervalType type = new IntervalType(start, end);
    return new Parsed(type, parse(text, negated, type));
  }

  /** Reads what a cast accepts: the type's fields, such as {@code 1-2}, or a whole literal. */
  public static Object parse(String text, IntervalType type) {
    return parse(text, false, type);
  }

  private static Object parse(String text, boolean negated, IntervalType type) {
    Matcher literal = WHOLE_LITERAL.matcher(TextCursor.trim(text));
    Object value;
    if (!literal.matches()) {
      value = readFields(text, negated, type);
    } else if (findUnit(literal.group(3)) == type.start()
        && findUnit(Objects.requireNonNullElse(literal.group(4), literal.group(3))) == type.end()) {
      value = readFields(literal.group(2), negated != literal.group(1).equals("-"), type);
    } else {
      value = null;
    }
    if (value == null) {
      throw Condition.INVALID_INTERVAL_FORMAT.error(
          "%s is not an %s, or is out of its range. Write it like '%s'."
              .formatted(
                  Quoting.string(text), type.sql(), fields(Intervals.size(type.start()), type)));
    }
    return value;
  }

  /** Reads text such as {@code 1 month 2 days}, or returns null. */
  public static @Nullable CalendarInterval parseCalendar(String text) {
    UnitList list = UnitList.tryParse(text);
    return list == null ? null : list.total();
  }

  private static @Nullable Object readFields(String text, boolean negated, IntervalType type) {
    TextCursor cursor = new TextCursor(text);
    int sign = cursor.takeMinus() == negated ? 1 : -1;
    try {
      long amount =
          Math.multiplyExact(sign * Long.parseLong(cursor.digits()), Intervals.size(type.start()));
      List<Unit> units = Intervals.units(type);
      for (int i = 1; i < units.size(); i++) {
        long size = Intervals.size(units.get(i));
        int count =
            cursor.take(separator(units.get(i)))
                ? cursor.number(1, type.end() == Unit.MONTH ? 9 : 2)
                : -1;
        if (count < 0 || count * size >= Intervals.size(units.get(i - 1))) {
          return null;
        }
        amount = Math.addExact(amount, sign * size * count);
      }
      if (type.end() == Unit.SECOND && cursor.take('.')) {
        if (cursor.countDigits() < 1 || cursor.countDigits() > 9) {
          return null;
        }
        amount = Math.addExact(amount, (long) sign * cursor.millionths());
      }
      return cursor.atEnd() ? WholeNumbers.exact(amount, type) : null;
    } catch (ArithmeticException | NumberFormatException e) {
      return null;
    }
  }

  private static String fields(long amount, IntervalType type) {
    StringBuilder text = new StringBuilder(amount < 0 ? "-" : "");
    BigInteger rest = BigInteger.valueOf(amount).abs();
    for (Unit unit : Intervals.units(type)) {
      BigInteger[] countAndRest = rest.divideAndRemainder(BigInteger.valueOf(Intervals.size(unit)));
      if (unit != type.start()) {
        text.append(separator(unit));
      }
      if (unit.compareTo(Unit.HOUR) >= 0 && countAndRest[0].compareTo(BigInteger.TEN) < 0) {
        text.append('0');
      }
      text.append(unit == Unit.SECOND ? seconds(rest) : countAndRest[0].toString());
      rest = countAndRest[1];
    }
    return text.toString();
  }

  private static char separator(Unit following) {
    return switch (following) {
      case YEAR, MONTH -> '-';
      case DAY, HOUR -> ' ';
      case MINUTE, SECOND -> ':';
    };
  }

  private static String seconds(BigInteger micros) {
    return new BigDecimal(micros, 6).stripTrailingZeros().toPlainString();
  }

  private static void addUnlessZero(StringJoiner text, long count, String unit) {
    if (count != 0) {
      text.add(count + " " + unit);
    }
  }

  private static @Nullable Unit findUnit(String word) {
    return Arrays.stream(Unit.values())
        .filter(unit -> unit.name().equalsIgnoreCase(word))
        .findAny()
        .orElse(null);
  }
}
