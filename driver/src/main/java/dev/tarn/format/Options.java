package dev.tarn.format;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import java.time.DateTimeException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a format's options as typed values. It remembers which keys were asked for, so that {@link
 * #refuseOthers} can name any option that would have no effect.
 */
public final class Options {
  /** Options that choose, skip or split files, and so are the same for every format. */
  public static final List<String> GENERAL =
      List.of(
          "path",
          "basePath",
          "pathGlobFilter",
          "recursiveFileLookup",
          "modifiedBefore",
          "modifiedAfter",
          "partitionOverwriteMode",
          "ignoreCorruptFiles",
          "ignoreMissingFiles",
          "maxRecordsPerFile");

  private final String format;
  private final Map<String, String> values;
  private final Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  public Options(String format, FormatContext context) {
    this.format = format;
    this.values = context.options();
    known.addAll(GENERAL);
  }

  /** Returns the value of the first of these synonyms that is set. */
  public Optional<String> text(String... keys) {
    known.addAll(List.of(keys));
    return Stream.of(keys).map(values::get).filter(Objects::nonNull).findFirst();
  }

  public boolean flag(String key, boolean fallback) {
    return text(key)
        .map(
            value ->
                switch (value.strip().toLowerCase(Locale.ROOT)) {
                  case "true" -> true;
                  case "false" -> false;
                  default -> throw invalid(key, "true or false");
                })
        .orElse(fallback);
  }

  public int integer(String key, int least, int fallback) {
    String expected = "a whole number from " + least + " to " + Integer.MAX_VALUE;
    int value = parsed(key, expected, text -> Integer.valueOf(text.strip())).orElse(fallback);
    if (value < least && values.containsKey(key)) {
      throw invalid(key, expected);
    }
    return value;
  }

  /** Returns the constant that the option names, in any letter case. */
  public <E extends Enum<E>> E choice(String key, E fallback) {
    Class<E> type = fallback.getDeclaringClass();
    String expected =
        "one of "
            + Stream.of(type.getEnumConstants()).map(Enum::name).collect(Collectors.joining(", "));
    return parsed(key, expected, text -> Enum.valueOf(type, text.strip().toUpperCase(Locale.ROOT)))
        .orElse(fallback);
  }

  /** Converts an option with a parser that throws as the JDK's parsers do. */
  public <T> Optional<T> parsed(String key, String expected, Function<String, T> parser) {
    try {
      return text(key).map(parser);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw invalid(key, expected);
    }
  }

  /** Returns the error for an option whose value is not what {@code expected} describes. */
  public TarnException invalid(String key, String expected) {
    return Condition.INVALID_OPTIONS.error(
        "The %s option %s must be %s, not %s."
            .formatted(
                format, Quoting.name(key), expected, Quoting.string(values.getOrDefault(key, ""))));
  }

  /** Refuses the first option that nothing has asked for. */
  public void refuseOthers() {
    for (String key : values.keySet()) {
      if (!known.contains(key)) {
        throw Condition.NOT_SUPPORTED.error(
            "The %s format has no option %s. Remove it, or use one of: %s."
                .formatted(format, Quoting.name(key), String.join(", ", known)));
      }
    }
  }
}
