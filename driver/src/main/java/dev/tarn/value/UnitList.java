package dev.tarn.value;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.IntervalType;
import dev.tarn.api.IntervalType.Unit;
import dev.tarn.api.Quoting;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An interval written as amounts and units, such as {@code 1 day -2 hours}.
 *
 * @param total the sum of the amounts
 * @param type the largest and the smallest unit, or null if it has both months and days
 */
record UnitList(CalendarInterval total, @Nullable IntervalType type) {
  private static final Pattern PREFIX = Pattern.compile("^interval\\s");
  private static final Pattern TERM =
      Pattern.compile(
          "\\s*+([+-]?)\\s*+(\\d++(?:\\.\\d{0,9})?|\\.\\d{1,9})\\s++([a-z]+?)s?(?:\\s++|$)");

  private enum Word {
    YEAR(Unit.YEAR, 12),
    MONTH(Unit.MONTH, 1),
    WEEK(Unit.DAY, 7),
    DAY(Unit.DAY, 1),
    HOUR(Unit.HOUR, DateTimes.MICROS_PER_HOUR),
    MINUTE(Unit.MINUTE, DateTimes.MICROS_PER_MINUTE),
    SECOND(Unit.SECOND, DateTimes.MICROS_PER_SECOND),
    MILLISECOND(Unit.SECOND, DateTimes.MICROS_PER_MILLI),
    MICROSECOND(Unit.SECOND, 1);

    private final Unit unit;
    private final BigDecimal size;

    Word(Unit unit, long size) {
      this.unit = unit;
      this.size = BigDecimal.valueOf(size);
    }
  }

  static UnitList parse(String text) {
    UnitList list = tryParse(text);
    if (list == null) {
      throw Condition.INVALID_INTERVAL_FORMAT.error(
          Quoting.string(text)
              + " is not an interval, or is too long. Use units from YEAR to MICROSECOND; only"
              + " seconds may have a fraction.");
    }
    return list;
  }

  static @Nullable UnitList tryParse(String text) {
    try {
      return read(PREFIX.matcher(TextCursor.trim(text).toLowerCase(Locale.ROOT)).replaceFirst(""));
    } catch (ArithmeticException | IllegalArgumentException e) {
      return null;
    }
  }

  private static @Nullable UnitList read(String text) {
    int months = 0;
    int days = 0;
    long micros = 0;
    Set<Unit> units = EnumSet.noneOf(Unit.class);
    Matcher term = TERM.matcher(text);
    do {
      if (!term.lookingAt()) {
        return null;
      }
      Word word = Word.valueOf(term.group(3).toUpperCase(Locale.ROOT));
      BigDecimal count = new BigDecimal(term.group(1) + term.group(2));
      if (word != Word.SECOND && term.group(2).contains(".")) {
        return null;
      }
      long amount = count.multiply(word.size).toBigInteger().longValueExact();
      switch (word.unit) {
        case YEAR, MONTH -> months = Math.addExact(months, Math.toIntExact(amount));
        case DAY -> days = Math.addExact(days, Math.toIntExact(amount));
        case HOUR, MINUTE, SECOND -> micros = Math.addExact(micros, amount);
      }
      units.add(word.unit);
    } while (term.region(term.end(), text.length()).regionStart() < text.length());
    Unit start = Collections.min(units);
    Unit end = Collections.max(units);
    boolean mixed = start.compareTo(Unit.DAY) < 0 && end.compareTo(Unit.DAY) >= 0;
    return new UnitList(
        new CalendarInterval(months, days, micros), mixed ? null : new IntervalType(start, end));
  }

  IntervalText.Parsed toLiteral() {
    if (type == null) {
      throw Condition.INVALID_OPERATION.error(
          "One interval cannot mix years or months with smaller units. Add two intervals one after"
              + " the other, or use make_interval.");
    } else if (type.kind() == DataType.Kind.YEAR_MONTH_INTERVAL) {
      return new IntervalText.Parsed(type, total.months());
    }
    try {
      long dayMicros = Math.multiplyExact(total.days(), DateTimes.MICROS_PER_DAY);
      return new IntervalText.Parsed(type, Math.addExact(dayMicros, total.micros()));
    } catch (ArithmeticException e) {
      throw Condition.INTERVAL_ARITHMETIC_OVERFLOW.error(
          "An interval holds at most 106751991 days.", e);
    }
  }
}
