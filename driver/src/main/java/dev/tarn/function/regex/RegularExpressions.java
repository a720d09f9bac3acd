package dev.tarn.function.regex;

import static dev.tarn.api.SimpleType.BOOLEAN;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.STRING;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.expression.Arguments;
import dev.tarn.expression.Evaluator;
import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import dev.tarn.function.LastResult;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.Sizes;
import dev.tarn.function.SqlForms;
import dev.tarn.spi.InterruptibleText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that take a regular expression. They run in Java unless it is a portable one. */
public final class RegularExpressions {
  private static final ArrayType STRINGS = new ArrayType(STRING);

  /** A pattern that matches only itself, apart from backslashes before punctuation. */
  private static final Pattern LITERAL =
      Pattern.compile("(?:[^\\\\^$.|?*+()\\[\\]{}]|\\\\\\p{Punct})++");

  private interface Search {
    @Nullable Object run(Matcher matcher, Arguments arguments);
  }

  private RegularExpressions() {}

  public static void declare(Declarations functions) {
    functions
        .scalar(
            "rlike(str, regexp)",
            "Whether the pattern matches anywhere in the string.",
            RegularExpressions::matches)
        .alias("regexp", "regexp_like")
        .labelled(
            (name, arguments) -> Declaration.callLabel(name.toUpperCase(Locale.ROOT), arguments));
    functions.scalar(
        "regexp_count(str, regexp)",
        "The number of matches.",
        call ->
            search(
                call.takes(STRING), INT, (matcher, arguments) -> (int) matcher.results().count()));
    functions.scalar(
        "regexp_instr(str, regexp, idx = 0)",
        "The position of the first match, or 0.",
        call ->
            search(
                call.takes(STRING, STRING, INT),
                INT,
                (matcher, arguments) ->
                    matcher.find()
                        ? arguments.asString(0).codePointCount(0, matcher.start()) + 1
                        : 0));
    functions.scalar(
        "regexp_substr(str, regexp)",
        "The first match, or NULL if there is none or it is empty.",
        call ->
            search(
                call.takes(STRING),
                STRING,
                (matcher, arguments) ->
                    matcher.find() && !matcher.group().isEmpty() ? matcher.group() : null));
    functions.scalar(
        "regexp_extract(str, regexp, idx = 1)",
        "A group of the first match, or the empty string.",
        RegularExpressions::extract);
    functions.scalar(
        "regexp_extract_all(str, regexp, idx = 1)",
        "A group of each match.",
        call ->
            search(
                call.takes(STRING, STRING, INT),
                STRINGS,
                (matcher, arguments) ->
                    matcher.results().map(match -> group(match, arguments.asInt(2))).toList()));
    functions.scalar(
        "regexp_replace(str, regexp, rep, position = 1)",
        "The string with each match replaced. $1 stands for the first group.",
        RegularExpressions::replace);
    functions.scalar(
        "split(str, regex, limit = -1)",
        "The parts between matches. A positive limit is the most parts.",
        RegularExpressions::split);
  }

  /** Returns a compiler of patterns for one call, whose errors name this function. */
  public static Function<String, Pattern> compiler(String function) {
    return new LastResult<>(
        source -> {
          try {
            return Pattern.compile(source);
          } catch (PatternSyntaxException invalid) {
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

  private static RexNode search(Call call, DataType type, Search search) {
    return call.returns(type).java(evaluator(call, search));
  }

  /**
   * Starts an operation whose template finds RE2's pattern, and any more text, after the arguments.
   */
  private static OperationBuilder inSql(
      Call call, DataType type, PortablePattern pattern, String template, String... more) {
    List<RexNode> operands = new ArrayList<>(call.arguments());
    operands.add(Literal.of(pattern.re2()));
    Stream.of(more).map(Literal::of).forEach(operands::add);
    return new OperationBuilder(call.name(), type, operands).sql(pattern.guard(template));
  }

  private static RexNode matches(Call call) {
    return PortablePattern.of(call.takes(STRING))
        .map(pattern -> inSql(call, BOOLEAN, pattern, "regexp_matches($0, $2)"))
        .orElseGet(() -> call.returns(BOOLEAN))
        .java(evaluator(call, (matcher, arguments) -> matcher.find()));
  }

  private static RexNode extract(Call call) {
    int index = (Integer) SqlForms.known(call.takes(STRING, STRING, INT), 2).orElse(-1);
    return PortablePattern.of(call)
        .filter(
            pattern ->
                index >= 0 && index <= Math.min(pattern.groups(), PortablePattern.LAST_GROUP))
        .map(pattern -> inSql(call, STRING, pattern, "regexp_extract($0, $3, " + index + ")"))
        .orElseGet(() -> call.returns(STRING))
        .java(
            evaluator(
                call,
                (matcher, arguments) -> matcher.find() ? group(matcher, arguments.asInt(2)) : ""));
  }

  private static Evaluator evaluator(Call call, Search search) {
    String function = call.name();
    Function<String, Pattern> patterns = compiler(function);
    return arguments -> {
      try {
        return search.run(
            patterns
                .apply(arguments.asString(1))
                .matcher(new InterruptibleText(arguments.asString(0))),
            arguments);
      } catch (StackOverflowError tooDeep) {
        throw Condition.LIMIT_EXCEEDED.error(
            "The pattern of "
                + Quoting.name(function)
                + " repeats a group too many times for this text. Use a character class or a possessive quantifier.");
      }
    };
  }

  private static String group(MatchResult match, int index) {
    if (index < 0 || index > match.groupCount()) {
      throw Condition.INVALID_PARAMETER_VALUE.error(
          "The regular expression has no group "
              + index
              + ". Use an index from 0 to "
              + match.groupCount()
              + ".");
    }
    return Objects.requireNonNullElse(match.group(index), "");
  }

  private static RexNode replace(Call call) {
    if (call.takes(STRING, STRING, STRING, INT).constant(3) instanceof Integer position
        && position < 1) {
      throw Condition.DATATYPE_MISMATCH.error(
          "The position in `regexp_replace` must be positive, but it is " + position + ".");
    }
    return PortablePattern.of(call)
        .filter(pattern -> !pattern.matchesEmpty() && Objects.equals(call.constant(3), 1))
        .flatMap(
            pattern ->
                SqlForms.known(call, 2)
                    .map(String.class::cast)
                    .flatMap(pattern::replacement)
                    .map(
                        replacement ->
                            inSql(
                                call,
                                STRING,
                                pattern,
                                "regexp_replace($0, $4, $5, 'g')",
                                replacement)))
        .orElseGet(() -> call.returns(STRING))
        .java(
            evaluator(
                call,
                (matcher, arguments) ->
                    replaceAll(
                        matcher,
                        arguments.asString(0),
                        arguments.asString(2),
                        arguments.asInt(3) - 1)));
  }

  private static String replaceAll(Matcher matcher, String text, String replacement, int offset) {
    if (offset > 0 && offset >= text.codePointCount(0, text.length())) {
      return text;
    }
    matcher.region(text.offsetByCodePoints(0, offset), text.length());
    StringBuilder replaced = new StringBuilder();
    try {
      while (matcher.find()) {
        matcher.appendReplacement(replaced, replacement);
        Sizes.checkedLength(replaced.length());
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException invalid) {
      throw Condition.INVALID_REGEXP_REPLACE.error(
          "`regexp_replace` cannot use the replacement "
              + Quoting.string(replacement)
              + ". A $ must name a group of the pattern, and a backslash must be followed by a character.");
    }
    return matcher.appendTail(replaced).toString();
  }

  private static RexNode split(Call call) {
    boolean unlimited =
        SqlForms.known(call.takes(STRING, STRING, INT), 2)
            .filter(limit -> (Integer) limit <= 0)
            .isPresent();
    if (unlimited
        && SqlForms.known(call, 1).orElse(null) instanceof String regex
        && LITERAL.matcher(regex).matches()) {
      Pattern separator = Pattern.compile(regex);
      return new OperationBuilder(
              "split_at",
              STRINGS,
              List.of(call.argument(0), Literal.of(regex.replaceAll("\\\\(.)", "$1"))))
          .sql("string_split($0, $1)")
          .java(arguments -> parts(arguments.asString(0), separator, -1));
    }
    // DuckDB starts the pattern anew on what is left after each match.
    return PortablePattern.of(call)
        .filter(pattern -> unlimited && !pattern.matchesEmpty() && !pattern.isAnchoredAtStart())
        .map(pattern -> inSql(call, STRINGS, pattern, "regexp_split_to_array($0, $3)"))
        .orElseGet(() -> call.returns(STRINGS))
        .java(
            evaluator(
                call,
                (matcher, arguments) ->
                    parts(arguments.asString(0), matcher.pattern(), arguments.asInt(2))));
  }

  /**
   * Splits as Spark does. The empty pattern gives the characters, with no empty part at the end.
   */
  public static List<String> parts(String text, Pattern separator, int limit) {
    if (!separator.pattern().isEmpty() || text.isEmpty()) {
      return List.of(separator.split(new InterruptibleText(text), limit > 0 ? limit : -1));
    }
    List<String> parts = new ArrayList<>();
    int start = 0;
    while (start < text.length()) {
      int end = parts.size() + 1 == limit ? text.length() : text.offsetByCodePoints(start, 1);
      parts.add(text.substring(start, end));
      start = end;
    }
    return parts;
  }
}
