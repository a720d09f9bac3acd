package dev.tarn.function.regex;

import static dev.tarn.api.SimpleType.BOOLEAN;
import static dev.tarn.api.SimpleType.STRING;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.LastResult;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.SqlForms;
import dev.tarn.spi.InterruptibleText;
import java.util.ArrayList;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;

/** Matching against patterns with the wildcards {@code %} and {@code _}. */
public final class Like {
  private static final String DEFAULT_ESCAPE = "\\";

  /** A match can take the text's length times the pattern's, and DuckDB's cannot be stopped. */
  private static final int LONGEST_IN_SQL = 1000;

  private Like() {}

  public static void declare(Declarations functions) {
    functions
        .scalar(
            "like(str, pattern[, escape])",
            "Whether the string matches a pattern in which % is any text and _ is any character.",
            Like::like)
        .labelled(
            (name, arguments) ->
                arguments.get(0)
                    + " LIKE "
                    + arguments.get(1)
                    + (arguments.size() == 2 || arguments.get(2).equals(DEFAULT_ESCAPE)
                        ? ""
                        : " ESCAPE '" + arguments.get(2) + "'"));
    functions
        .scalar(
            "ilike(str, pattern[, escape])",
            "LIKE without regard to case.",
            call ->
                like(
                    call.takes(STRING)
                        .replace(0, call.invoke("lower", call.argument(0)))
                        .replace(1, call.invoke("lower", call.argument(1)))))
        .labelled((name, arguments) -> "ilike(" + arguments.get(0) + ", " + arguments.get(1) + ")");
  }

  private static RexNode like(Call call) {
    Object given = call.takes(STRING).size() > 2 ? call.constant(2) : DEFAULT_ESCAPE;
    if (!(given instanceof String escape) || escape.length() != 1) {
      throw Condition.INVALID_ESCAPE_CHAR.error(
          "The escape character of LIKE must be a single character.");
    }
    boolean plain =
        SqlForms.known(call, 1)
            .map(String.class::cast)
            .filter(pattern -> !pattern.contains(escape) && pattern.length() <= LONGEST_IN_SQL)
            .isPresent();
    Function<String, Pattern> patterns =
        new LastResult<>(pattern -> compile(pattern, escape.charAt(0)));
    return new OperationBuilder(
            "like", BOOLEAN, List.of(call.argument(0), call.argument(1), Literal.of(escape)))
        .sql(
            plain
                ? "$0 LIKE $1"
                : SqlForms.unless(
                    "contains($1, $2) OR strlen($1) > " + LONGEST_IN_SQL, "$0 LIKE $1"))
        .java(arguments -> matches(patterns.apply(arguments.asString(1)), arguments.asString(0)));
  }

  private static boolean matches(Pattern pattern, String text) {
    try {
      return pattern.matcher(new InterruptibleText(text)).matches();
    } catch (StackOverflowError tooDeep) {
      throw Condition.LIMIT_EXCEEDED.error("The LIKE pattern has too many wildcards.");
    }
  }

  /** Each part between two {@code %} takes its first match for good, so that nothing backtracks. */
  private static Pattern compile(String pattern, char escape) {
    List<StringBuilder> parts = new ArrayList<>(List.of(new StringBuilder()));
    PrimitiveIterator.OfInt characters = pattern.codePoints().iterator();
    while (characters.hasNext()) {
      StringBuilder part = parts.get(parts.size() - 1);
      int character = characters.nextInt();
      if (character == escape) {
        int escaped = characters.hasNext() ? characters.nextInt() : -1;
        if (escaped != '%' && escaped != '_' && escaped != escape) {
          throw Condition.INVALID_FORMAT.error(
              "In the LIKE pattern "
                  + Quoting.string(pattern)
                  + ", the escape character must be followed by %, _ or itself.");
        }
        part.append(literal(escaped));
      } else if (character == '%') {
        parts.add(new StringBuilder());
      } else {
        part.append(character == '_' ? "." : literal(character));
      }
    }
    StringBuilder regex = parts.get(0);
    for (int i = 1; i < parts.size(); i++) {
      regex.append(i < parts.size() - 1 ? "(?>.*?" : "(?:.*").append(parts.get(i)).append(')');
    }
    return Pattern.compile(regex.toString(), Pattern.DOTALL);
  }

  private static String literal(int codePoint) {
    return "\\x{" + Integer.toHexString(codePoint) + "}";
  }
}
