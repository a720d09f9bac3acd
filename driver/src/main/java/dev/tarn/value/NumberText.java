package dev.tarn.value;

import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads numbers and truth values as a cast does. Text that cannot be read gives null. */
public final class NumberText {
  private NumberText() {}

  /** Reads a whole number. If a fraction is allowed, it is dropped. */
  public static @Nullable Long parseLong(String text, boolean allowFraction) {
    TextCursor cursor = new TextCursor(text);
    boolean negative = cursor.takeMinus();
    String digits = cursor.digits();
    boolean hasFraction = allowFraction && cursor.take('.');
    cursor.digits();
    if (!cursor.atEnd() || (digits.isEmpty() && !hasFraction)) {
      return null;
    }
    try {
      return Long.parseLong((negative ? "-0" : "0") + digits);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  public static @Nullable Double parseDouble(String text) {
    try {
      return Double.valueOf(text);
    } catch (NumberFormatException e) {
      return parseSpecial(text);
    }
  }

  public static @Nullable Float parseFloat(String text) {
    try {
      return Float.valueOf(text);
    } catch (NumberFormatException e) {
      Double special = parseSpecial(text);
      return special == null ? null : special.floatValue();
    }
  }

  public static @Nullable BigDecimal parseDecimal(String text) {
    try {
      return new BigDecimal(text.trim());
    } catch (NumberFormatException e) {
      return null;
    }
  }

  public static @Nullable Boolean parseBoolean(String text) {
    return switch (TextCursor.trim(text).toLowerCase(Locale.ROOT)) {
      case "t", "true", "y", "yes", "1" -> true;
      case "f", "false", "n", "no", "0" -> false;
      default -> null;
    };
  }

  private static @Nullable Double parseSpecial(String text) {
    return switch (text.trim().toLowerCase(Locale.ROOT)) {
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      case "nan" -> Double.NaN;
      default -> null;
    };
  }
}
