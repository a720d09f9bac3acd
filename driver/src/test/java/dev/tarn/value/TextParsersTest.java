package dev.tarn.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.IntervalType;
import dev.tarn.api.IntervalType.Unit;
import dev.tarn.api.SimpleType;
import dev.tarn.api.TarnException;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The parsers of values read back what is printed, and refuse other text with a SQL error. */
class TextParsersTest {
  private static final ZoneId ZONE = ZoneId.of("America/Sao_Paulo");
  private static final List<IntervalType> INTERVALS =
      Stream.of(Unit.values())
          .flatMap(
              start ->
                  EnumSet.range(start, start.compareTo(Unit.DAY) < 0 ? Unit.MONTH : Unit.SECOND)
                      .stream()
                      .map(end -> new IntervalType(start, end)))
          .toList();
  private static final List<DataType> TYPES =
      Stream.of(
              Stream.of(SimpleType.values()).skip(1),
              INTERVALS.stream(),
              Stream.of(new DecimalType(5, 2)))
          .<DataType>flatMap(types -> types)
          .toList();

  @Property(tries = 3000, seed = "1")
  void tryCastNeverFails(@ForAll("texts") String text) {
    for (DataType type : TYPES) {
      assertThatNoException()
          .isThrownBy(
              () -> Conversions.converter(SimpleType.STRING, type, CastMode.TRY, ZONE).apply(text));
    }
  }

  @Property(tries = 3000, seed = "2")
  void intervalLiteralsFailOnlyWithSqlErrors(@ForAll("texts") String text) {
    assertPassesOrIsRefused(() -> IntervalText.parseLiteral(text));
    assertPassesOrIsRefused(() -> IntervalText.parseUnits(List.of(text), List.of("seconds")));
    assertPassesOrIsRefused(() -> IntervalText.parseRange(true, text, "day", "second"));
  }

  @Property(tries = 5000, seed = "3")
  void patternsFailOnlyWithSqlErrors(
      @ForAll("patterns") String pattern, @ForAll long micros, @ForAll("texts") String text) {
    assertPassesOrIsRefused(
        () -> DateTimePattern.forFormatting(pattern).formatTimestampNtz(micros));
    assertPassesOrIsRefused(() -> DateTimePattern.forParsing(pattern).parseDate(text));
    assertPassesOrIsRefused(
        () ->
            DateTimePattern.forParsing(pattern)
                .parseTimestamp(
                    DateTimePattern.forFormatting(pattern).formatTimestamp(micros, ZONE), ZONE));
  }

  @Property(seed = "4")
  void datesAndTimestampsAreReadBack(@ForAll int days, @ForAll long micros) {
    assertThat(DateTimeText.parseDate(DateTimeText.formatDate(days))).isEqualTo(days);
    assertThat(DateTimeText.parseTimestampNtz(DateTimeText.formatTimestampNtz(micros)))
        .isEqualTo(micros);
  }

  @Property(seed = "5")
  void intervalsAreReadBack(@ForAll long number) {
    for (IntervalType type : INTERVALS) {
      long amount = WholeNumbers.wrap(number, type).longValue();
      Object value = WholeNumbers.wrap(amount - amount % Intervals.step(type), type);
      assertThat(IntervalText.parse(IntervalText.format(value, type), type)).isEqualTo(value);
    }
  }

  @Property(seed = "6")
  void calendarIntervalsAreReadBack(@ForAll int months, @ForAll int days, @ForAll long micros) {
    CalendarInterval interval = new CalendarInterval(months, days, micros);
    assertThat(IntervalText.parseCalendar(IntervalText.format(interval))).isEqualTo(interval);
  }

  @Provide
  Arbitrary<String> texts() {
    return joined(
        "0",
        "1",
        "12",
        "59",
        "2024",
        "999999",
        "9223372036854775807",
        "2024-02-29",
        "10:20:30",
        "-",
        "+",
        ".",
        ":",
        " ",
        " ",
        "T",
        "Z",
        "e",
        "e-999999999",
        "'",
        "é",
        "\0",
        "interval ",
        " day",
        " seconds",
        " years",
        " TO ",
        "UTC");
  }

  @Provide
  Arbitrary<String> patterns() {
    return joined(
        "y", "yyyy", "M", "MM", "d", "D", "H", "h", "K", "k", "m", "s", "S", "SSSSS", "a", "G", "g",
        "E", "Q", "L", "F", "VV", "v", "z", "O", "X", "x", "Z", "'", "[", "]", "-", " ", "#", "é");
  }

  private static Arbitrary<String> joined(String... pieces) {
    return Arbitraries.of(pieces).list().ofMaxSize(7).map(chosen -> String.join("", chosen));
  }

  private static void assertPassesOrIsRefused(ThrowingCallable action) {
    assertThat(Optional.ofNullable(catchThrowable(action)).stream())
        .allMatch(TarnException.class::isInstance);
  }
}
