package dev.tarn.function.regex;

import dev.tarn.function.Call;
import dev.tarn.function.SqlForms;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A Java regular expression so plain that DuckDB's RE2 can be made to find the same matches.
 *
 * @param re2 the pattern in RE2's syntax
 * @param groups the number of capturing groups
 * @param matchesEmpty whether a match can be empty, after which the two go on differently
 */
record PortablePattern(String re2, int groups, boolean matchesEmpty) {
  /** DuckDB names a group by one digit. */
  static final int LAST_GROUP = 9;

  /** Keeps RE2's compiled program within its limits. */
  private static final int LONGEST = 200;

  private static final String SPACES = "\\t-\\r ";
  private static final String LINE_ENDS = "\\n\\r\\x{85}\\x{2028}\\x{2029}";
  private static final String ESCAPE = "\\\\[\\p{Punct}tnr]";
  private static final String MEMBER = "(?:[^\\\\\\[\\]&^-]|" + ESCAPE + ")";
  private static final String CLASS =
      "\\[\\^?+(?:" + MEMBER + "(?:-" + MEMBER + ")?|\\\\[dws])++-?]";
  private static final String CHARACTER =
      "(?:[^\\\\^$.|?*+()\\[\\]{}]|" + ESCAPE + "|\\\\[dwsDWS]|\\.|" + CLASS + ")";
  private static final String REPEAT = "(?:[*+?]|\\{(?:0|[1-9]\\d?)(?:,(?:[1-9]\\d?)?)?})\\??";

  /** No group repeats, since the two differ in what a repeated group captures. */
  private static final Pattern TOKEN =
      Pattern.compile("\\G(?:" + CHARACTER + "(?:" + REPEAT + ")?|\\((?:\\?:)?|\\)\\??|[|^$])");

  private static final Pattern ESCAPED = Pattern.compile("\\\\.");

  /** Returns the pattern that the second argument is, if it is constant, valid and plain enough. */
  static Optional<PortablePattern> of(Call call) {
    return SqlForms.known(call, 1)
        .map(String.class::cast)
        .filter(regex -> regex.length() <= LONGEST)
        .flatMap(PortablePattern::translate);
  }

  private static Optional<PortablePattern> translate(String regex) {
    StringBuilder re2 = new StringBuilder();
    int end = 0;
    for (Matcher token = TOKEN.matcher(regex); token.find(); end = token.end()) {
      re2.append(translateToken(token.group()));
    }
    try {
      Matcher onEmpty = Pattern.compile(regex).matcher("");
      return end < regex.length()
          ? Optional.empty()
          : Optional.of(new PortablePattern(re2.toString(), onEmpty.groupCount(), onEmpty.find()));
    } catch (PatternSyntaxException reportedByTheJavaForm) {
      return Optional.empty();
    }
  }

  private static String translateToken(String token) {
    if (token.startsWith("[")) {
      return ESCAPED
          .matcher(token)
          .replaceAll(
              escape ->
                  Matcher.quoteReplacement(escape.group().equals("\\s") ? SPACES : escape.group()));
    } else if (token.startsWith("\\s") || token.startsWith("\\S")) {
      return (token.startsWith("\\s") ? "[" : "[^") + SPACES + "]" + token.substring(2);
    } else if (token.startsWith(".")) {
      return "[^" + LINE_ENDS + "]" + token.substring(1);
    }
    return switch (token) {
      case "^" -> "\\A";
      case "$" -> "\\z";
      default -> token;
    };
  }

  boolean isAnchoredAtStart() {
    return re2.contains("\\A");
  }

  /** Leaves text that ends a line to Java, whose {@code $} also matches before that line end. */
  String guard(String template) {
    return re2.contains("\\z")
        ? "CASE WHEN regexp_matches($0, '["
            + LINE_ENDS
            + "]\\z') THEN $java ELSE "
            + template
            + " END"
        : template;
  }

  /** Returns a replacement in RE2's syntax, if it holds only text and references to groups. */
  Optional<String> replacement(String java) {
    String reference = "\\$[0-" + Math.min(groups, LAST_GROUP) + "](?!\\d)";
    return java.matches("(?:[^\\\\$]|" + reference + ")*+")
        ? Optional.of(java.replace('$', '\\'))
        : Optional.empty();
  }
}
