package dev.tarn.jdbc.connection;

/** Finds the quoted text and the comments of Spark SQL, inside which nothing has meaning. */
public final class InertText {
  /** What {@link #skipInert} returns for a quote or a comment that the text never closes. */
  public static final int UNCLOSED = Integer.MAX_VALUE;

  private InertText() {}

  /** Returns the end of the quote or comment that starts here, or {@code start} if none does. */
  public static int skipInert(String sql, int start) {
    char first = sql.charAt(start);
    return first == '\'' || first == '"' || first == '`'
        ? skipQuoted(sql, start)
        : skipComment(sql, start);
  }

  /** Returns the end of the comment that starts here, or {@code start} if none does. */
  public static int skipComment(String sql, int start) {
    if (sql.startsWith("--", start)) {
      int end = start;
      while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
        end += sql.startsWith("\\\n", end) ? 2 : 1;
      }
      return end;
    }
    return sql.startsWith("/*", start) ? skipBracketed(sql, start) : start;
  }

  private static int skipBracketed(String sql, int start) {
    int depth = 1;
    for (int i = start + 2; i < sql.length(); i++) {
      if (sql.startsWith("/*", i) && !sql.startsWith("/*+", i)) {
        depth++;
        i++;
      } else if (sql.startsWith("*/", i)) {
        i++;
        if (--depth == 0) {
          return i + 1;
        }
      }
    }
    return UNCLOSED;
  }

  private static int skipQuoted(String sql, int start) {
    char quote = sql.charAt(start);
    boolean backslashEscapes = quote != '`' && !isRaw(sql, start);
    for (int i = start + 1; i < sql.length(); i++) {
      if (sql.charAt(i) == quote) {
        return i + 1;
      } else if (backslashEscapes && sql.charAt(i) == '\\') {
        i++;
      }
    }
    return UNCLOSED;
  }

  private static boolean isRaw(String sql, int quote) {
    return sql.regionMatches(true, quote - 1, "r", 0, 1)
        && (quote < 2 || !Character.isJavaIdentifierPart(sql.charAt(quote - 2)));
  }
}
