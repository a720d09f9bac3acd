package dev.tarn.format.lines;

import static dev.tarn.value.DateTimes.MICROS_PER_DAY;
import static dev.tarn.value.DateTimes.MICROS_PER_MILLI;
import static dev.tarn.value.DateTimes.MICROS_PER_SECOND;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.format.binary.HybridCalendar;
import dev.tarn.value.DateTimeText;
import dev.tarn.value.DateTimes;
import java.math.BigDecimal;
import java.text.DateFormat;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.function.Supplier;
import org.apache.commons.lang3.time.FastDateFormat;
import org.jspecify.annotations.Nullable;

/**
 * A datetime pattern as Spark 2 read it, which {@code spark.sql.legacy.timeParserPolicy} brings
 * back. It has week-based letters, takes fields of any width and ignores text after its end.
 * Instances are safe to share between threads.
 */
public abstract sealed class LegacyPattern {
  /** From here on, the old calendar and the new one agree in every zone. */
  private static final long AGREED = DateTimes.toMicros(Instant.parse("1900-01-02T00:00:00Z"));

  private final String pattern;
  private final ZoneId zone;

  private LegacyPattern(String pattern, ZoneId zone) {
    this.pattern = pattern;
    this.zone = zone;
  }

  /** Returns the pattern as functions use it: to the millisecond, and with no February 30. */
  public static LegacyPattern ofFunctions(String pattern, ZoneId zone) {
    return checked(pattern, () -> new OfFunctions(pattern, zone));
  }

  /** Returns the pattern as CSV and JSON use it: to the microsecond, and with overflow carried. */
  static LegacyPattern ofFiles(String pattern, ZoneId zone, Locale locale) {
    return checked(pattern, () -> new OfFiles(pattern, zone, locale));
  }

  /**
   * Fails if Spark 2 read a text that does not fit the pattern today.
   *
   * @param legacy compiles the pattern, and may throw because Spark 2 did not know its letters
   */
  public static void refuseIfReads(Supplier<LegacyPattern> legacy, String text) {
    LegacyPattern compiled;
    try {
      compiled = legacy.get();
    } catch (TarnException newLetters) {
      return;
    }
    if (compiled.parseTimestamp(text) != null) {
      throw Condition.INCONSISTENT_BEHAVIOR_CROSS_VERSION.error(
          "%s fits the pattern %s only as Spark 2 read it. Set spark.sql.legacy.timeParserPolicy to LEGACY or CORRECTED."
              .formatted(Quoting.string(text), Quoting.string(compiled.pattern)));
    }
  }

  public String formatTimestamp(long micros) {
    return format(micros >= AGREED ? micros : HybridCalendar.fromGregorianMicros(micros, zone));
  }

  public @Nullable Long parseTimestamp(String text) {
    try {
      Long micros = parse(text);
      return micros == null || micros >= AGREED
          ? micros
          : Long.valueOf(HybridCalendar.toGregorianMicros(micros, zone));
    } catch (ArithmeticException e) {
      return null;
    }
  }

  /** Prints a date, by a pattern whose zone is UTC. */
  public String formatDate(int days) {
    try {
      return formatTimestamp(Math.multiplyExact(days, MICROS_PER_DAY));
    } catch (ArithmeticException e) {
      throw Condition.DATETIME_OVERFLOW.error(
          "The date " + DateTimeText.formatDate(days) + " is too far off for the legacy patterns.",
          e);
    }
  }

  @Nullable Integer parseDate(String text) {
    Long micros = parseTimestamp(text);
    return micros == null ? null : DateTimes.toDays(micros, zone);
  }

  /** Prints microseconds of the hybrid calendar. */
  abstract String format(long micros);

  abstract @Nullable Long parse(String text);

  private static LegacyPattern checked(String pattern, Supplier<LegacyPattern> compiler) {
    try {
      return compiler.get();
    } catch (IllegalArgumentException e) {
      throw Condition.INVALID_DATETIME_PATTERN.error(
          "The datetime pattern %s is not valid for the legacy parser. Put literal text in single quotes."
              .formatted(Quoting.string(pattern)),
          e);
    }
  }

  private static final class OfFunctions extends LegacyPattern {
    private final DateFormat prototype;

    OfFunctions(String pattern, ZoneId zone) {
      super(pattern, zone);
      prototype = new SimpleDateFormat(pattern, Locale.US);
      prototype.setTimeZone(TimeZone.getTimeZone(zone));
      prototype.setLenient(false);
    }

    @Override
    String format(long micros) {
      return ((DateFormat) prototype.clone()).format(Math.floorDiv(micros, MICROS_PER_MILLI));
    }

    @Override
    @Nullable Long parse(String text) {
      Date date = ((DateFormat) prototype.clone()).parse(text, new ParsePosition(0));
      return date == null ? null : DateTimes.toMicros(date.toInstant());
    }
  }

  private static final class OfFiles extends LegacyPattern {
    private final FastDateFormat format;
    private final int fractionDigits;

    OfFiles(String pattern, ZoneId zone, Locale locale) {
      super(pattern, zone);
      format = FastDateFormat.getInstance(pattern, TimeZone.getTimeZone(zone), locale);
      fractionDigits = pattern.replaceAll("'[^']*'|[^S]", "").length();
    }

    @Override
    String format(long micros) {
      FractionCalendar calendar = new FractionCalendar(format.getTimeZone());
      calendar.setTimeInMillis(Math.floorDiv(micros, MICROS_PER_MILLI));
      calendar.showFraction(
          BigDecimal.valueOf(Math.floorMod(micros, MICROS_PER_SECOND), 6 - fractionDigits)
              .intValue());
      return format.format(calendar);
    }

    @Override
    @Nullable Long parse(String text) {
      FractionCalendar calendar = new FractionCalendar(format.getTimeZone());
      calendar.clear();
      try {
        if (!format.parse(text, new ParsePosition(0), calendar)) {
          return null;
        }
      } catch (NumberFormatException tooManyDigits) {
        return null;
      }
      long fraction = BigDecimal.valueOf(calendar.takeFraction(), fractionDigits - 6).longValue();
      return Math.addExact(DateTimes.toMicros(calendar.toInstant()), fraction);
    }
  }

  /** Lets the millisecond field hold a fraction with as many digits as the pattern has. */
  private static final class FractionCalendar extends GregorianCalendar {
    private static final long serialVersionUID = 1;

    FractionCalendar(TimeZone zone) {
      super(zone, Locale.US);
    }

    void showFraction(int digits) {
      fields[Calendar.MILLISECOND] = digits;
    }

    int takeFraction() {
      int digits = internalGet(Calendar.MILLISECOND);
      set(Calendar.MILLISECOND, 0);
      return digits;
    }
  }
}
