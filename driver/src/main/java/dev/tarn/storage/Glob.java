package dev.tarn.storage;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;

/** Hadoop's patterns for file names. */
public final class Glob {
  private static final int MOST_ALTERNATIVES = 100_000;

  private Glob() {}

  public static boolean isPattern(Path path) {
    return path.toString().chars().anyMatch(character -> "*?[{".indexOf(character) >= 0);
  }

  /** Returns the test of one file name. */
  public static Predicate<Path> nameFilter(String pattern) {
    try {
      List<PathMatcher> matchers =
          alternatives(pattern).stream()
              .map(
                  one -> FileSystems.getDefault().getPathMatcher("glob:" + one.replace("[^", "[!")))
              .toList();
      return path -> matchers.stream().anyMatch(matcher -> matcher.matches(path.getFileName()));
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
