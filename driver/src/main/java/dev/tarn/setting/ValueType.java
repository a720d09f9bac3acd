package dev.tarn.setting;

import java.time.DateTimeException;
import java.util.List;
import java.util.function.Consumer;

/** The values that a setting takes. */
interface ValueType {
  ValueType BOOLEAN = oneOf("true", "false");
  ValueType TEXT = new Parsed("any text", text -> {});
  ValueType ZONE =
      new Parsed("a region such as Europe/Oslo, or an offset such as +01:00", Settings::parseZone);

  /** Returns a choice of words, whose case is ignored. */
  static ValueType oneOf(String... choices) {
    return new Choice(List.of(choices));
  }

  /** Returns the whole numbers from {@code minimum} to {@code maximum}. */
  static ValueType integer(long minimum, long maximum) {
    return new Range(minimum, maximum);
  }

  boolean accepts(String value);

  /** Describes the values, to follow "Give". */
  String expected();

  default List<String> choices() {
    return List.of();
  }

  /** One of a few words. */
  record Choice(List<String> choices) implements ValueType {
    @Override
    public boolean accepts(String value) {
      return choices.stream().anyMatch(value::equalsIgnoreCase);
    }

    @Override
    public String expected() {
      return "one of " + String.join(", ", choices);
    }
  }

  /** A whole number within bounds. */
  record Range(long minimum, long maximum) implements ValueType {
    @Override
    public boolean accepts(String value) {
      try {
        long number = Long.parseLong(value);
        return number >= minimum && number <= maximum;
      } catch (NumberFormatException e) {
        return false;
      }
    }

    @Override
    public String expected() {
      return "a whole number from " + minimum + " to " + maximum;
    }
  }

  /** Whatever a parser reads without throwing. */
  record Parsed(String expected, Consumer<String> parser) implements ValueType {
    @Override
    public boolean accepts(String value) {
      try {
        parser.accept(value);
        return true;
      } catch (IllegalArgumentException | DateTimeException e) {
        return false;
      }
    }
  }
}
