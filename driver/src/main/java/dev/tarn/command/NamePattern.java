package dev.tarn.command;

import dev.tarn.spi.InterruptibleText;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * The pattern of a SHOW statement: regular expressions between bars, with {@code *} for any text.
 */
public final class NamePattern {
  private NamePattern() {}

  /** Returns a test that ignores case, and that every name passes if there is no pattern. */
  public static Predicate<String> of(@Nullable String pattern) {
    if (pattern == null) {
      return name -> true;
    }
    return Pattern.compile("\\|")
        .splitAsStream(pattern.strip())
        .map(NamePattern::alternative)
        .reduce(name -> false, Predicate::or);
  }

  private static Predicate<String> alternative(String text) {
    try {
      Pattern regex = Pattern.compile(text.replace("*", ".*"), Pattern.CASE_INSENSITIVE);
      return name -> regex.matcher(new InterruptibleText(name)).matches();
    } catch (PatternSyntaxException e) {
      return text::equalsIgnoreCase;
    }
  }
}
