package dev.tarn.function.conversion;

import dev.tarn.function.conversion.NumberPattern.Sign;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads text that has the shape of a {@link NumberPattern}. */
final class NumberReader {
  private static final String DIGITS = "[\\p{Nd}\\p{javaWhitespace}]";
  private static final Pattern SPACE = Pattern.compile("\\p{javaWhitespace}");

  private final NumberPattern pattern;
  private final Pattern shape;

  NumberReader(NumberPattern pattern) {
    this.pattern = pattern;
    this.shape =
        Pattern.compile(
            (pattern.trailingSign() == Sign.PR ? "<?" : "")
                + sign(pattern.leadingSign())
                + (pattern.dollar() ? "\\$" : "")
                + (pattern.groups().isEmpty() ? "(?<whole>)" : "(?<whole>[," + DIGITS + "]*+)")
                + (pattern.point() ? "(?:\\.|(?!\\p{Nd}))" : "")
                + (pattern.scale() == 0 ? "(?<fraction>)" : "(?<fraction>" + DIGITS + "*+)")
                + sign(pattern.trailingSign()));
  }

  /** Returns the number, or null if the text does not fit. */
  @Nullable BigDecimal read(String text) {
    Matcher parts = shape.matcher(text);
    if (!parts.matches() || text.startsWith("<") != text.endsWith(">")) {
      return null;
    }
    String[] groups = SPACE.matcher(parts.group("whole")).replaceAll("").split(",", -1);
    String whole = String.join("", groups);
    String fraction = SPACE.matcher(parts.group("fraction")).replaceAll("");
    if ((whole + fraction).isEmpty() || fraction.length() > pattern.scale() || !fit(groups)) {
      return null;
    }
    BigDecimal number = new BigDecimal(whole + "." + fraction).setScale(pattern.scale());
    return text.chars().filter(c -> c == '-' || c == '<').count() % 2 == 0
        ? number
        : number.negate();
  }

  /** Groups are matched from the right, so the text may leave out the pattern's first ones. */
  private boolean fit(String[] groups) {
    List<String> expected = pattern.groups();
    int missing = expected.size() - groups.length;
    for (int i = 0; i < expected.size(); i++) {
      int digits = i < missing ? 0 : groups[i - missing].length();
      int room = expected.get(i).length();
      if (digits > room || (digits < room && NumberPattern.isPadded(expected.get(i)))) {
        return false;
      }
    }
    return missing >= 0 || expected.isEmpty();
  }

  private static String sign(Sign sign) {
    return switch (sign) {
      case NONE -> "";
      case S -> "[+-]?";
      case MI -> "-?";
      case PR -> ">?";
    };
  }
}
