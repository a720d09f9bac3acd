package dev.tarn.format.csv;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.format.Options;

/**
 * How a record's fields are separated, quoted and escaped.
 *
 * @param quote an ASCII character or {@link #NONE}, as are the two escapes
 * @param escapeEscape what makes the escape character literal
 * @param doubledQuotes whether two quotes stand for one, besides the escape
 */
record CsvDialect(
    String separator,
    int quote,
    int escape,
    int escapeEscape,
    boolean doubledQuotes,
    boolean trimLeading,
    boolean trimTrailing,
    StrayQuotes strayQuotes) {
  /** Equal to no byte and no character. */
  static final int NONE = Integer.MIN_VALUE;

  /** What becomes of a quoted value that has an unescaped quote inside it. */
  enum StrayQuotes {
    STOP_AT_CLOSING_QUOTE,
    STOP_AT_DELIMITER,
    SKIP_VALUE,
    RAISE_ERROR
  }

  static CsvDialect of(Options options, boolean inFiles) {
    int quote = character(options, "quote", '"');
    int escape = character(options, "escape", '\\');
    int escapeEscape = character(options, "charToEscapeQuoteEscaping", NONE);
    return new CsvDialect(
        options.text("sep", "delimiter").map(CsvDialect::unescapeSeparator).orElse(","),
        quote,
        escape,
        escapeEscape == NONE && escape != quote ? escape : escapeEscape,
        inFiles && options.text("escape").isEmpty(),
        options.flag("ignoreLeadingWhiteSpace", false),
        options.flag("ignoreTrailingWhiteSpace", false),
        options.choice("unescapedQuoteHandling", StrayQuotes.STOP_AT_DELIMITER));
  }

  /** Reads an option of one character, which an empty value turns off. */
  static int character(Options options, String key, int fallback) {
    String value = options.text(key).orElse(null);
    if (value == null) {
      return fallback;
    } else if (value.isEmpty() || value.equals("\0")) {
      return NONE;
    } else if (value.length() > 1) {
      throw Condition.OPTION_VALUE_EXCEEDS_ONE_CHARACTER.error(
          "The option %s must be one character, not %s."
              .formatted(Quoting.name(key), Quoting.string(value)));
    } else if (value.charAt(0) > Byte.MAX_VALUE) {
      throw options.invalid(key, "an ASCII character");
    }
    return value.charAt(0);
  }

  /** A separator's own backslash escapes apply, after those of the SQL string that gave it. */
  private static String unescapeSeparator(String text) {
    StringBuilder separator = new StringBuilder();
    String rest = text.replace("\\u0000", "\0");
    while (!rest.isEmpty()) {
      boolean escaped = rest.startsWith("\\");
      int known = escaped && rest.length() > 1 ? "trbf\"'\\".indexOf(rest.charAt(1)) : -1;
      if (escaped && known < 0) {
        throw Condition.INVALID_DELIMITER_VALUE.error(
            "The separator %s has a backslash that escapes nothing. Double it."
                .formatted(Quoting.string(text)));
      }
      separator.append(escaped ? "\t\r\b\f\"'\\".charAt(known) : rest.charAt(0));
      rest = rest.substring(escaped ? 2 : 1);
    }
    if (separator.isEmpty()) {
      throw Condition.INVALID_DELIMITER_VALUE.error(
          "The separator is empty. Give at least one character in the option `sep`.");
    }
    return separator.toString();
  }
}
