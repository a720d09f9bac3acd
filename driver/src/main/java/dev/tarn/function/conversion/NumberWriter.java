package dev.tarn.function.conversion;

import dev.tarn.function.conversion.NumberPattern.Sign;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * Writes numbers in the shape of a {@link NumberPattern}, with {@code #} for digits that do not
 * fit.
 */
record NumberWriter(NumberPattern pattern) {
  private static final Pattern SIGNS_BEFORE_SPACES = Pattern.compile("([<+-]+)( +)");

  String write(BigDecimal number) {
    boolean negative = number.signum() < 0;
    String[] digits = number.abs().stripTrailingZeros().toPlainString().split("\\.", -1);
    String whole = digits[0].equals("0") ? "" : digits[0];
    String fraction = digits.length > 1 ? digits[1] : "";
    if (whole.length() > pattern.wholeDigits() || fraction.length() > pattern.scale()) {
      whole = "#".repeat(pattern.wholeDigits());
      fraction = "#".repeat(pattern.scale());
    }
    String text =
        SIGNS_BEFORE_SPACES.matcher(prefix(negative) + grouped(whole)).replaceFirst("$2$1");
    if (pattern.point()) {
      text = text.endsWith(" ") ? text.substring(0, text.length() - 1) + "0" : text;
      text +=
          pattern.scale() == 0
              ? " "
              : "." + fraction + "0".repeat(pattern.scale() - fraction.length());
    }
    return withSuffix(text, negative);
  }

  private String prefix(boolean negative) {
    return (negative && pattern.trailingSign() == Sign.PR ? "<" : "")
        + sign(pattern.leadingSign(), negative)
        + (pattern.dollar() ? "$" : "");
  }

  private String grouped(String whole) {
    String digits = " ".repeat(pattern.wholeDigits() - whole.length()) + whole;
    StringBuilder text = new StringBuilder();
    int start = 0;
    for (String group : pattern.groups()) {
      if (start > 0) {
        text.append(Character.isDigit(text.charAt(text.length() - 1)) ? ',' : ' ');
      }
      String part = digits.substring(start, start + group.length());
      text.append(NumberPattern.isPadded(group) ? part.replace(' ', '0') : part);
      start += group.length();
    }
    return text.toString();
  }

  /** A trailing sign goes next to the last digit, before any padding. */
  private String withSuffix(String text, boolean negative) {
    String trimmed = text.stripTrailing();
    return trimmed + sign(pattern.trailingSign(), negative) + text.substring(trimmed.length());
  }

  private static String sign(Sign sign, boolean negative) {
    return switch (sign) {
      case NONE -> "";
      case S -> negative ? "-" : "+";
      case MI -> negative ? "-" : " ";
      case PR -> negative ? ">" : "  ";
    };
  }
}
