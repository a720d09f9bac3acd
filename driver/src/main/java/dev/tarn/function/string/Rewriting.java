package dev.tarn.function.string;

import static dev.tarn.api.SimpleType.BINARY;
import static dev.tarn.api.SimpleType.STRING;
import static dev.tarn.api.SimpleType.VOID;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.Sizes;
import dev.tarn.function.SqlForms;
import dev.tarn.spi.Checkpoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that change the characters of a string. */
public final class Rewriting {
  private static final int SHORT_REPLACEMENT = 100;

  private Rewriting() {}

  public static void declare(Declarations functions) {
    functions
        .scalar(
            "upper(str)",
            "The string in upper case.",
            call -> changeCase(call, "upper", LetterCase::upper))
        .alias("ucase");
    functions
        .scalar(
            "lower(str)",
            "The string in lower case.",
            call -> changeCase(call, "lower", LetterCase::lower))
        .alias("lcase");
    functions.scalar(
        "initcap(str)",
        "The string in lower case, with a capital at its start and after each space.",
        call ->
            call.takes(STRING)
                .returns(STRING)
                .java(arguments -> LetterCase.capitalizeWords(arguments.asString(0))));
    functions.scalar(
        "replace(str, search, replace = '')",
        "The string with each occurrence of a substring replaced.",
        call ->
            call.takes(STRING)
                .returns(STRING)
                .sql(replaceTemplate(call))
                .java(
                    arguments ->
                        replace(
                            arguments.asString(0), arguments.asString(1), arguments.asString(2))));
    functions.scalar(
        "translate(input, from, to)",
        "The string with each character of one list replaced by its counterpart in another.",
        call ->
            call.takes(STRING)
                .returns(STRING)
                .sql("translate($0, $1, $2)")
                .java(
                    arguments ->
                        translate(
                            arguments.asString(0), arguments.asString(1), arguments.asString(2))));
    functions.scalar(
        "reverse(expr)",
        "A string, a binary value or an array in reverse order.",
        Rewriting::reverse);
    functions
        .scalar(
            "mask(str, upperChar = 'X', lowerChar = 'x', digitChar = 'n', otherChar = NULL)",
            "The string with each kind of character replaced. NULL keeps a kind as it is.",
            Rewriting::mask)
        .withNamedArguments();
    functions.scalar(
        "quote(str)",
        "The string in single quotes, with a backslash before each one inside it.",
        call ->
            call.takes(STRING)
                .returns(STRING)
                .java(arguments -> "'" + arguments.asString(0).replace("'", "\\'") + "'"));
  }

  /** DuckDB maps each character to one character, which is right only for ASCII. */
  private static RexNode changeCase(Call call, String function, UnaryOperator<String> change) {
    return call.takes(STRING)
        .returns(STRING)
        .sql("CASE WHEN strlen($0) <> length($0) THEN $java ELSE " + function + "($0) END")
        .java(arguments -> change.apply(arguments.asString(0)));
  }

  /** Only a long replacement can make the text many times longer. */
  private static String replaceTemplate(Call call) {
    String plain = "replace($0, $1, $2)";
    return SqlForms.known(call, 2)
            .filter(text -> ((String) text).length() <= SHORT_REPLACEMENT)
            .isPresent()
        ? plain
        : SqlForms.unless(
            "strlen($0) * strlen($2) > " + SHORT_REPLACEMENT * Sizes.MOST_CHARACTERS_IN_SQL, plain);
  }

  private static String replace(String text, String sought, String replacement) {
    StringBuilder replaced = new StringBuilder();
    int start = 0;
    int found = sought.isEmpty() ? -1 : Text.indexOf(text, sought, 0);
    while (found >= 0) {
      Sizes.checkedLength(replaced.append(text, start, found).append(replacement).length());
      start = found + sought.length();
      found = Text.indexOf(text, sought, start);
    }
    return replaced.append(text, start, text.length()).toString();
  }

  private static String translate(String text, String from, String to) {
    int[] replacements = to.codePoints().toArray();
    StringBuilder translated = new StringBuilder();
    text.codePoints()
        .forEach(
            codePoint -> {
              Checkpoint.pass();
              int offset = from.indexOf(codePoint);
              if (offset < 0) {
                translated.appendCodePoint(codePoint);
              } else if (from.codePointCount(0, offset) < replacements.length) {
                translated.appendCodePoint(replacements[from.codePointCount(0, offset)]);
              }
            });
    return translated.toString();
  }

  private static RexNode reverse(Call call) {
    if (call.type(0) instanceof ArrayType) {
      return call.returns(call.type(0))
          .sql("list_reverse($0)")
          .java(
              arguments -> {
                List<@Nullable Object> reversed = new ArrayList<>(arguments.asList(0));
                Collections.reverse(reversed);
                return reversed;
              });
    }
    DataType type = call.coerce(0, STRING, BINARY).type(0);
    // DuckDB keeps a letter with its accents, and CR with LF.
    return call.returns(type)
        .sql(
            type == STRING
                ? SqlForms.unless(
                    "strlen($0) <> length($0) OR contains($0, chr(13))", "reverse($0)")
                : null)
        .java(
            arguments ->
                Text.toResult(
                    new StringBuilder(Text.ofOperand(arguments.value(0))).reverse().toString(),
                    type));
  }

  private static RexNode mask(Call call) {
    for (int i = 0; i < call.size(); i++) {
      if (call.type(i) != STRING && call.type(i) != VOID) {
        throw call.mismatch(i, "STRING");
      } else if (i > 0
          && call.constant(i) instanceof String replacement
          && replacement.length() != 1) {
        throw Condition.DATATYPE_MISMATCH.error(
            "`mask` replaces with single characters, but it was given "
                + Quoting.string(replacement)
                + ".");
      }
    }
    return call.takes(STRING)
        .returns(STRING)
        .acceptingNull()
        .java(
            arguments -> {
              if (arguments.isNull(0)) {
                return null;
              }
              StringBuilder masked = new StringBuilder();
              arguments
                  .asString(0)
                  .codePoints()
                  .forEach(
                      codePoint -> {
                        int kind =
                            switch (Character.getType(codePoint)) {
                              case Character.UPPERCASE_LETTER -> 1;
                              case Character.LOWERCASE_LETTER -> 2;
                              case Character.DECIMAL_DIGIT_NUMBER -> 3;
                              default -> 4;
                            };
                        masked.append(
                            arguments.isNull(kind)
                                ? Character.toString(codePoint)
                                : arguments.asString(kind));
                      });
              return masked.toString();
            });
  }
}
