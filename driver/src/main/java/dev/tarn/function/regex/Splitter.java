package dev.tarn.function.regex;

import java.util.List;

/** Splits text at the matches of a regular expression, for one call of a function. */
public final class Splitter {
  private final PatternCache patterns;

  public Splitter(String function) {
    patterns = PatternCache.ofRegularExpressions(function);
  }

  /** Returns the parts, of which there are at most as many as a positive limit. */
  public List<String> split(String text, String regex, int limit) {
    return RegularExpressions.parts(text, patterns.get(regex), limit);
  }
}
