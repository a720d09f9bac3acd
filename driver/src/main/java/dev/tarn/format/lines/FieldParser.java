package dev.tarn.format.lines;

import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.SimpleType;
import dev.tarn.value.Decimals;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads values of one type. */
@FunctionalInterface
public interface FieldParser {
  /** Returns the value, or null if the text is not one. */
  @Nullable Object parse(String text);

  /** Adapts one of the JDK's parsers, which throw. */
  static FieldParser catching(FieldParser parser) {
    return text -> {
      try {
        return parser.parse(text);
      } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
        return null;
      }
    };
  }

  /** Returns a parser that tries the other on text that this one cannot read. */
  default FieldParser or(FieldParser other) {
    return text -> {
      Object value = parse(text);
      return value != null ? value : other.parse(text);
    };
  }

  /** Reads {@code true} or {@code false} in any letter case. */
  static @Nullable Boolean parseBoolean(String text) {
    return (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))
        ? Boolean.valueOf(text)
        : null;
  }

  /** Returns the parser of a sign and digits for an integral type. */
  static FieldParser integer(DataType type) {
    return catching(
        switch (type.kind()) {
          case TINYINT -> Byte::valueOf;
          case SMALLINT -> Short::valueOf;
          case INT -> Integer::valueOf;
          default -> Long::valueOf;
        });
  }

  /** Returns the parser of Java's spellings of a FLOAT or a DOUBLE. */
  static FieldParser floatingPoint(DataType type) {
    return catching(type == SimpleType.FLOAT ? Float::valueOf : Double::valueOf);
  }

  /** Returns the parser of words, such as NaN, that stand for a FLOAT or a DOUBLE. */
  static FieldParser named(Map<String, Double> numbers, DataType type) {
    return text -> {
      Double named = numbers.get(text);
      return named != null && type == SimpleType.FLOAT ? (Object) named.floatValue() : named;
    };
  }

  /** Returns the parser of a decimal, which rounds to the type's scale. */
  static FieldParser decimal(DecimalType type) {
    return text -> {
      BigDecimal number = parseNumber(text);
      return number == null ? null : Decimals.fit(number, type);
    };
  }

  /** Reads a number of up to 1,000 characters. The time for longer ones grows as their square. */
  static @Nullable BigDecimal parseNumber(String text) {
    try {
      return text.length() > 1000 ? null : new BigDecimal(text);
    } catch (NumberFormatException e) {
      return null;
    }
  }
}
