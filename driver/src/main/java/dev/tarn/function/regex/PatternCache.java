package dev.tarn.function.regex;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Remembers the last pattern that one call compiled, since it seldom changes from row to row. */
public final class PatternCache {
  private record Entry(String source, Pattern pattern) {}

  private final Function<String, Pattern> compiler;
  private volatile @Nullable Entry last;

  PatternCache(Function<String, Pattern> compiler) {
    this.compiler = compiler;
  }

  /** Returns a cache of regular expressions whose errors name this function. */
  public static PatternCache ofRegularExpressions(String function) {
    return new PatternCache(
        source -> {
          try {
            return Pattern.compile(source);
          } catch (java.util.regex.PatternSyntaxException invalid) {
            throw Condition.INVALID_PARAMETER_VALUE.error(
                Quoting.name(function)
                    + " cannot use "
                    + Quoting.string(source)
                    + " as a regular expression: "
                    + invalid.getDescription()
                    + ".");
          }
        });
  }

  public Pattern get(String source) {
    Entry entry = last;
    if (entry == null || !entry.source().equals(source)) {
      entry = new Entry(source, compiler.apply(source));
      last = entry;
    }
    return entry.pattern();
  }
}
