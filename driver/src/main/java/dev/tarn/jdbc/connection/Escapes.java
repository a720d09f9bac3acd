package dev.tarn.jdbc.connection;

import dev.tarn.api.Condition;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites JDBC's escapes in braces as Spark SQL, and leaves all other text as it is. */
public final class Escapes {
  private static final Pattern OPENING =
      Pattern.compile("(?i)\\{\\s*(d|ts|t|fn|oj|escape|limit|call|\\?\\s*=\\s*call)(?=[\\s'])\\s*");

  /** JDBC writes a backslash as it is, where Spark would take it to escape the closing quote. */
  private static final Pattern BACKSLASH_ESCAPE =
      Pattern.compile("(?i)\\{\\s*escape\\s*'\\\\'\\s*}");

  /**
   * Tools end a LIKE in this standard way too. Spark would misread it, and it has no other sense.
   */
  private static final Pattern BARE_BACKSLASH_ESCAPE =
      Pattern.compile("(?i)(?<=\\s)escape\\s*'\\\\'(?!')");

  private static final String ESCAPE_BY_BACKSLASH = "ESCAPE '\\\\'";

  private final String sql;
  private final Form form;
  private int questionMarks;
  private int position;

  /** What a translation is for. */
  enum Form {
    RUNNABLE,
    /** Text that only parses, with every argument once and where it was written. */
    IN_PLACE,
    /** Each question mark is followed by its index in the written text and a {@code #}. */
    NUMBERED
  }

  private Escapes(String sql, Form form) {
    this.sql = sql;
    this.form = form;
  }

  public static String translate(String sql) {
    return translate(sql, Form.RUNNABLE);
  }

  static String translate(String sql, Form form) {
    return sql.indexOf('{') < 0 && !sql.contains("'\\'") ? sql : new Escapes(sql, form).text(false);
  }

  /** Reads to the end, or if {@code inEscape} to just after the closing brace. */
  private String text(boolean inEscape) {
    StringBuilder text = new StringBuilder();
    while (position < sql.length()) {
      char next = sql.charAt(position);
      if (next == '}' && inEscape) {
        position++;
        return text.toString();
      } else if (next == '{') {
        text.append(braced());
      } else if (next == '?' && form == Form.NUMBERED) {
        text.append('?').append(questionMarks++).append('#');
        position++;
      } else if (Character.toUpperCase(next) == 'E' && skip(BARE_BACKSLASH_ESCAPE)) {
        text.append(ESCAPE_BY_BACKSLASH);
      } else {
        int end =
            Math.min(Math.max(InertText.skipInert(sql, position), position + 1), sql.length());
        text.append(sql, position, end);
        position = end;
      }
    }
    if (inEscape) {
      throw Condition.PARSE_SYNTAX_ERROR.error("A JDBC escape is not closed. End it with '}'.");
    }
    return text.toString();
  }

  private boolean skip(Pattern pattern) {
    Matcher match = pattern.matcher(sql).region(position, sql.length()).useTransparentBounds(true);
    boolean found = match.lookingAt();
    position = found ? match.end() : position;
    return found;
  }

  private String braced() {
    if (skip(BACKSLASH_ESCAPE)) {
      return " " + ESCAPE_BY_BACKSLASH;
    }
    Matcher opening = OPENING.matcher(sql).region(position, sql.length());
    if (!opening.lookingAt()) {
      position++;
      return "{";
    }
    boolean followsWord = position > 0 && Character.isJavaIdentifierPart(sql.charAt(position - 1));
    position = opening.end();
    String body = text(true);
    return (followsWord ? " " : "")
        + switch (opening.group(1).toLowerCase(Locale.ROOT)) {
          case "d" -> "DATE " + body;
          case "ts" -> "TIMESTAMP " + body;
          case "t", "oj" -> body;
          case "fn" -> EscapeFunctions.translate(body, form == Form.IN_PLACE);
          case "escape" -> "ESCAPE " + body;
          case "limit" -> "LIMIT " + body;
          default ->
              throw Condition.NOT_SUPPORTED.error(
                  "The {call} escape is not supported, because Tarn has no stored procedures.");
        };
  }
}
