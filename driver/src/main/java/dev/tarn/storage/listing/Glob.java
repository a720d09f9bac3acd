package dev.tarn.storage.listing;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;

/** Hadoop's patterns for file names. */
public final class Glob {
  private static final int MOST_ALTERNATIVES = 100_000;

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<stars>\\*+)|\\[(?<not>[!^])?(?<set>(?:\\\\.|[^\\]\\\\])+)]|\\\\?(?<letter>.)",
          Pattern.DOTALL);

  private Glob() {}

  public static boolean isPattern(String path) {
    return path.chars().anyMatch(character -> "*?[{".indexOf(character) >= 0);
  }

  /** Returns the test of one file name. */
  public static Predicate<String> nameFilter(String pattern) {
    try {
      return Pattern.compile(
              alternatives(pattern).stream().map(Glob::regex).collect(Collectors.joining("|")),
              Pattern.DOTALL)
          .asMatchPredicate();
    } catch (PatternSyntaxException e) {
      throw malformed(pattern);
    }
  }

  /** Expands the braces, which may nest and may hold slashes. */
  static List<String> alternatives(String pattern) {
    List<String> done = new ArrayList<>();
    Deque<String> pending = new ArrayDeque<>(List.of(pattern));
    while (!pending.isEmpty()) {
      String next = pending.remove();
      List<Integer> cuts = firstGroup(next);
      if (cuts.isEmpty()) {
        done.add(next);
      }
      for (int i = 1; i < cuts.size(); i++) {
        pending.add(
            next.substring(0, cuts.get(0))
                + next.substring(cuts.get(i - 1) + 1, cuts.get(i))
                + next.substring(cuts.get(cuts.size() - 1) + 1));
      }
      if (done.size() + pending.size() > MOST_ALTERNATIVES) {
        throw Condition.LIMIT_EXCEEDED.error(
            "The braces of a path pattern give more than "
                + MOST_ALTERNATIVES
                + " alternatives. Use * in place of some.");
      }
    }
    return done;
  }

  /** The JDK's globs follow the rules of the machine, and on Windows have no escapes. */
  private static String regex(String glob) {
    StringBuilder regex = new StringBuilder();
    Matcher token = TOKEN.matcher(glob);
    while (token.find()) {
      if (token.group("set") != null) {
        regex
            .append(token.group("not") == null ? "[" : "[^")
            .append(token.group("set").replaceAll("[\\[&]|\\\\(?=\\w)", "\\\\$0"))
            .append(']');
      } else if (token.group("stars") != null) {
        // Each star but the last settles on the first match of what follows it, so none backtracks.
        regex.append(")(?>.*?");
      } else if (token.group().equals("[") || token.group().equals("\\")) {
        throw malformed(glob);
      } else {
        regex.append(token.group().equals("?") ? "." : Pattern.quote(token.group("letter")));
      }
    }
    return "(?:" + regex + "\\z)";
  }

  /** Returns the places of the first group's braces and commas. */
  private static List<Integer> firstGroup(String pattern) {
    List<Integer> cuts = new ArrayList<>();
    int depth = 0;
    for (int i = 0; i < pattern.length(); i++) {
      char next = pattern.charAt(i);
      if (next == '\\') {
        i++;
      } else if ((next == '{' && ++depth == 1) || (next == ',' && depth == 1)) {
        cuts.add(i);
      } else if (next == '}' && depth > 0 && --depth == 0) {
        cuts.add(i);
        return cuts;
      }
    }
    if (depth > 0) {
      throw malformed(pattern);
    }
    return cuts;
  }

  private static TarnException malformed(String pattern) {
    return Condition.INVALID_OPERATION.error(
        "The path pattern "
            + Quoting.name(pattern)
            + " is malformed. Close each bracket and brace, or put a backslash before it.");
  }
}
