package dev.tarn.function.conversion;

import dev.tarn.api.Condition;
import dev.tarn.api.DecimalType;
import dev.tarn.api.Quoting;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A format of {@code to_number} and {@code to_char}, such as {@code S$9,990.00}.
 *
 * @param groups the runs of 0 and 9 before the point, which commas separate
 */
record NumberPattern(
    Sign leadingSign,
    boolean dollar,
    List<String> groups,
    boolean point,
    int scale,
    Sign trailingSign) {
  private static final Pattern SYNTAX =
      Pattern.compile("(S|MI)?(\\$)?([09][09,G]*+)?(?:([.D])([09]*+))?(S|MI|PR)?");

  /** How the sign is written at one end of the number. */
  enum Sign {
    NONE,
    /** A plus or a minus. */
    S,
    /** A minus, or a space. */
    MI,
    /** Angle brackets around a negative number. */
    PR
  }

  static NumberPattern parse(String format) {
    Matcher parts = SYNTAX.matcher(format.toUpperCase(Locale.ROOT));
    if (parts.matches()) {
      NumberPattern pattern =
          new NumberPattern(
              sign(parts.group(1)),
              parts.group(2) != null,
              parts.group(3) == null ? List.of() : List.of(parts.group(3).split("[,G]", -1)),
              parts.group(4) != null,
              parts.group(5) == null ? 0 : parts.group(5).length(),
              sign(parts.group(6)));
      boolean repeatsSign =
          pattern.leadingSign != Sign.NONE && pattern.leadingSign == pattern.trailingSign;
      if (pattern.wholeDigits() + pattern.scale > 0
          && !pattern.groups.contains("")
          && !repeatsSign) {
        return pattern;
      }
    }
    throw Condition.INVALID_FORMAT.error(
        Quoting.string(format)
            + " is not a number format. Use, in this order: S or MI, $, digits 0 or 9 with commas"
            + " between them, a point and more digits, and S, MI or PR.");
  }

  DecimalType type() {
    return new DecimalType(wholeDigits() + scale, scale);
  }

  int wholeDigits() {
    return groups.stream().mapToInt(String::length).sum();
  }

  /** Returns whether a group always has all its digits, leading zeros included. */
  static boolean isPadded(String group) {
    return group.startsWith("0");
  }

  private static Sign sign(@Nullable String text) {
    return text == null ? Sign.NONE : Sign.valueOf(text);
  }
}
