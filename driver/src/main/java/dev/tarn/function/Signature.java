package dev.tarn.function;

import dev.tarn.api.DecimalType;
import dev.tarn.expression.Literal;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A function's name and parameters, read from text such as {@code locate(substr, str, pos = 1)},
 * {@code log([base, ]x)} or {@code concat([expr...])}. Brackets mark optional parameters, dots
 * repeat the last one, and a default is a number, a quoted string, true, false or NULL.
 *
 * @param defaults the default of each parameter, or null where it has none
 */
public record Signature(
    String text,
    String name,
    List<String> parameters,
    List<@Nullable Literal> defaults,
    int fewest,
    int most) {
  private static final Pattern TOKEN =
      Pattern.compile("\\[|]|\\.\\.\\.|(\\w+)(?: = ('[^']*'|-?[\\w.]+))?");

  static Signature parse(String text) {
    int open = text.indexOf('(');
    List<String> parameters = new ArrayList<>();
    List<@Nullable Literal> defaults = new ArrayList<>();
    int depth = 0;
    int fewest = 0;
    boolean repeats = false;
    Matcher token = TOKEN.matcher(text).region(open, text.length());
    while (token.find()) {
      switch (token.group()) {
        case "[" -> depth++;
        case "]" -> depth--;
        case "..." -> repeats = true;
        default -> {
          String fallback = token.group(2);
          parameters.add(token.group(1));
          defaults.add(fallback == null ? null : literal(fallback));
          fewest += depth == 0 && fallback == null ? 1 : 0;
        }
      }
    }
    return new Signature(
        text,
        text.substring(0, open),
        parameters,
        defaults,
        fewest,
        repeats ? Integer.MAX_VALUE : parameters.size());
  }

  /** Returns the defaults that follow this many given arguments. */
  public List<Literal> defaultsAfter(int given) {
    List<Literal> filled = new ArrayList<>();
    for (int i = given; i < defaults.size() && defaults.get(i) != null; i++) {
      filled.add(Objects.requireNonNull(defaults.get(i)));
    }
    return filled;
  }

  private static Literal number(BigDecimal value) {
    return value.scale() == 0
        ? Literal.of(value.intValueExact())
        : new Literal(
            new DecimalType(Math.max(value.precision(), value.scale()), value.scale()), value);
  }

  private static Literal literal(String text) {
    return switch (text) {
      case "NULL" -> Literal.NULL;
      case "true" -> Literal.TRUE;
      case "false" -> Literal.FALSE;
      default ->
          text.startsWith("'")
              ? Literal.of(text.substring(1, text.length() - 1))
              : number(new BigDecimal(text));
    };
  }
}
