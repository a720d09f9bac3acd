package dev.tarn.format.hive;

import dev.tarn.api.Condition;
import dev.tarn.format.Options;
import dev.tarn.format.lines.BadRecords;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The characters of OpenCSVSerde, and its rules for them. */
record OpenCsvDialect(char separator, char quote, char escape) {
  private static final char DEFAULT_ESCAPE = '"';

  static OpenCsvDialect of(Options options) {
    OpenCsvDialect dialect =
        new OpenCsvDialect(
            character(options, "separatorChar", ','),
            character(options, "quoteChar", '"'),
            character(options, "escapeChar", DEFAULT_ESCAPE));
    if (Stream.of(dialect.separator, dialect.quote, dialect.escapeOnRead()).distinct().count()
        < 3) {
      throw Condition.INVALID_OPTIONS.error(
          "The serde properties `separatorChar`, `quoteChar` and `escapeChar` must differ. Change one.");
    }
    return dialect;
  }

  /** Returns a line's fields, and whether its quotes were closed. An open field is left out. */
  boolean split(String line, List<String> fields) {
    StringBuilder field = new StringBuilder();
    boolean inQuotes = false;
    boolean inField = false;
    for (int i = 0; i < line.length(); i++) {
      char character = line.charAt(i);
      int next = i + 1 < line.length() && (inQuotes || inField) ? line.charAt(i + 1) : -1;
      if (character == escapeOnRead()) {
        if (next == quote || next == escapeOnRead()) {
          field.append(line.charAt(++i));
        }
      } else if (character == quote) {
        if (next == quote) {
          field.append(line.charAt(++i));
        } else {
          keepInnerQuote(line, i, field);
          inQuotes = !inQuotes;
        }
        inField = !inField;
      } else if (character == separator && !inQuotes) {
        fields.add(field.toString());
        field.setLength(0);
        inField = false;
      } else {
        field.append(character);
        inField = true;
      }
    }
    if (!inQuotes && !line.isEmpty()) {
      fields.add(field.toString());
    }
    return !inQuotes;
  }

  /** Returns a value as a field. NULL is an empty field. */
  String print(@Nullable Object value) {
    if (value == null) {
      return "";
    }
    StringBuilder field = new StringBuilder().append(quote);
    String text = (String) value;
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character == '\n' || character == '\r') {
        throw Condition.INVALID_OPERATION.error(
            "The value "
                + BadRecords.excerpt(text)
                + " has a line break, which OpenCSVSerde would not read back. Use a csv table.");
      } else if (character == quote) {
        field.append(escape == DEFAULT_ESCAPE ? quote : escape);
      } else if (character == escapeOnRead()) {
        field.append(character);
      }
      field.append(character);
    }
    return field.append(quote).toString();
  }

  /** A quote that touches no separator is text, unless only blanks come before it. */
  private void keepInnerQuote(String line, int at, StringBuilder field) {
    if (at > 2
        && at + 1 < line.length()
        && line.charAt(at - 1) != separator
        && line.charAt(at + 1) != separator) {
      if (!field.isEmpty() && field.chars().allMatch(Character::isWhitespace)) {
        field.setLength(0);
      } else {
        field.append(quote);
      }
    }
  }

  /** The serde's default escape is for writing only; its reader then takes a backslash. */
  private char escapeOnRead() {
    return escape == DEFAULT_ESCAPE ? '\\' : escape;
  }

  private static char character(Options options, String key, char fallback) {
    String text = options.text(key).orElse(String.valueOf(fallback));
    if (text.isEmpty()) {
      throw options.invalid(key, "a character");
    }
    return text.charAt(0);
  }
}
