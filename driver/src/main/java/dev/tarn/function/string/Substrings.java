package dev.tarn.function.string;

import static dev.tarn.api.SimpleType.BINARY;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.STRING;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.SqlForms;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;

/** Functions that measure a string or take a part of it. */
public final class Substrings {
  private Substrings() {}

  public static void declare(Declarations functions) {
    functions
        .scalar(
            "length(expr)",
            "The number of characters in a string, or of bytes in a binary value.",
            call ->
                call.coerce(0, STRING, BINARY)
                    .returns(INT)
                    .sql(
                        call.type(0) == STRING
                            ? "CAST(length($0) AS INTEGER)"
                            : "CAST(octet_length($0) AS INTEGER)")
                    .java(arguments -> Text.length(Text.ofOperand(arguments.value(0)))))
        .alias("len", "char_length", "character_length");
    functions.scalar(
        "octet_length(expr)",
        "The number of bytes in a string or a binary value.",
        call -> byteLength(call, 1));
    functions.scalar(
        "bit_length(expr)",
        "The number of bits in a string or a binary value.",
        call -> byteLength(call, Byte.SIZE));
    functions
        .scalar(
            "substring(str, pos, len = 2147483647)",
            "The part that starts at a position. A negative position counts from the end.",
            Substrings::substring)
        .alias("substr");
    functions.scalar(
        "left(str, len)",
        "The first characters of a string, or bytes of a binary value.",
        call ->
            call.invoke(
                "substring",
                call.coerce(0, STRING, BINARY).argument(0),
                Literal.of(1),
                call.coerce(1, INT).argument(1)));
    functions.scalar(
        "right(str, len)",
        "The last characters of a string.",
        call ->
            call.takes(STRING, INT)
                .returns(STRING)
                .sql("CASE WHEN $1 < 0 THEN right($0, 0) ELSE right($0, $1) END")
                .java(
                    arguments ->
                        Text.between(
                            arguments.asString(0),
                            Text.length(arguments.asString(0)) - arguments.asLong(1),
                            Integer.MAX_VALUE)));
    functions.scalar(
        "substring_index(str, delim, count)",
        "The part before the nth delimiter, or for a negative count the part after the nth from the end.",
        call ->
            call.takes(STRING, STRING, INT)
                .returns(STRING)
                .java(
                    arguments ->
                        substringIndex(
                            arguments.asString(0), arguments.asString(1), arguments.asInt(2))));
    functions.scalar(
        "split_part(str, delimiter, partNum)",
        "The nth part between delimiters. A negative number counts from the end.",
        call ->
            call.takes(STRING, STRING, INT)
                .returns(STRING)
                .sql(
                    SqlForms.strict(
                        call,
                        "CASE WHEN $1 = '' OR $2 = 0 THEN $java ELSE split_part($0, $1, $2) END"))
                .java(
                    arguments ->
                        splitPart(
                            arguments.asString(0), arguments.asString(1), arguments.asInt(2))));
    functions.scalar(
        "overlay(input, replace, pos, len = -1)",
        "The input with the part at a position replaced.",
        Substrings::overlay);
  }

  private static RexNode byteLength(Call call, int unitsPerByte) {
    String bytes =
        call.coerce(0, STRING, BINARY).type(0) == STRING ? "strlen($0)" : "octet_length($0)";
    return call.returns(INT)
        .sql("CAST(" + bytes + " * " + unitsPerByte + " AS INTEGER)")
        .java(
            arguments ->
                unitsPerByte
                    * (arguments.value(0) instanceof String text
                            ? text.getBytes(StandardCharsets.UTF_8)
                            : arguments.asBytes(0))
                        .length);
  }

  private static RexNode substring(Call call) {
    DataType type = call.coerce(0, STRING, BINARY).coerce(1, INT).coerce(2, INT).type(0);
    return call.returns(type)
        .sql(type == STRING ? substringTemplate(call) : null)
        .java(
            arguments ->
                Text.toResult(
                    part(
                        Text.ofOperand(arguments.value(0)), arguments.asInt(1), arguments.asInt(2)),
                    type));
  }

  private static String substringTemplate(Call call) {
    if (SqlForms.isAtLeast(call, 1, 1) && SqlForms.isAtLeast(call, 2, 0)) {
      return "substring($0, $1, $2)";
    }
    return SqlForms.strict(
        call,
        "CASE WHEN $1 >= 0 THEN substring($0, greatest($1, 1), greatest($2, 0))"
            + " ELSE substring($0, greatest(length($0) + $1, 0) + 1, greatest($2 + least(length($0) + $1, 0), 0)) END");
  }

  private static String part(String text, long position, long length) {
    long start = position < 0 ? Text.length(text) + position : Math.max(position - 1, 0);
    return Text.between(text, start, start + length);
  }

  private static String substringIndex(String text, String delimiter, int count) {
    if (delimiter.isEmpty() || count == 0) {
      return "";
    }
    int index = Searching.nthOccurrence(text, delimiter, count > 0 ? 0 : text.length(), count);
    if (index < 0) {
      return text;
    }
    return count > 0 ? text.substring(0, index) : text.substring(index + delimiter.length());
  }

  private static String splitPart(String text, String delimiter, int number) {
    if (number == 0) {
      throw Condition.INVALID_INDEX_OF_ZERO.error(
          "`split_part` has no part 0. The first part is 1, and the last is -1.");
    }
    String[] parts =
        delimiter.isEmpty() ? new String[] {text} : text.split(Pattern.quote(delimiter), -1);
    int index = number > 0 ? number - 1 : parts.length + number;
    return index >= 0 && index < parts.length ? parts[index] : "";
  }

  private static RexNode overlay(Call call) {
    DataType type =
        call.coerce(0, STRING, BINARY)
            .coerce(1, STRING, BINARY)
            .coerce(2, INT)
            .coerce(3, INT)
            .type(0);
    if (call.type(1) != type) {
      throw call.mismatch(1, type.sql());
    }
    return call.returns(type)
        .java(
            arguments -> {
              String input = Text.ofOperand(arguments.value(0));
              String replacement = Text.ofOperand(arguments.value(1));
              long position = arguments.asInt(2);
              int replaced =
                  arguments.asInt(3) >= 0 ? arguments.asInt(3) : Text.length(replacement);
              return Text.toResult(
                  part(input, 1, position - 1)
                      + replacement
                      + part(input, position + replaced, Integer.MAX_VALUE),
                  type);
            });
  }
}
