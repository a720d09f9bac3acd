package dev.tarn.function.string;

import static dev.tarn.api.SimpleType.BINARY;
import static dev.tarn.api.SimpleType.BOOLEAN;
import static dev.tarn.api.SimpleType.STRING;

import com.google.common.base.Utf8;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.expression.Literal;
import dev.tarn.expression.Operation;
import dev.tarn.expression.SparkType;
import dev.tarn.function.Attempts;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/** Functions that convert between text and its bytes in a character set. */
public final class Charsets {
  private static final List<String> NAMES =
      List.of("ISO-8859-1", "US-ASCII", "UTF-16", "UTF-16BE", "UTF-16LE", "UTF-32", "UTF-8");

  private Charsets() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "encode(str, charset)",
        "The bytes of a string in a character set.",
        call ->
            call.takes(STRING)
                .returns(BINARY)
                .java(arguments -> encode(arguments.asString(0), charset(arguments.asString(1)))));
    functions.scalar(
        "decode(expr, arg...)",
        "decode(bin, charset) reads bytes as text. decode(expr, search, result, ..., default) gives the result for the first equal search.",
        call ->
            call.size() > 2
                ? choose(call)
                : call.takes(BINARY, STRING)
                    .returns(STRING)
                    .java(
                        arguments -> decode(arguments.asBytes(0), charset(arguments.asString(1)))));
    functions.scalar(
        "is_valid_utf8(str)",
        "Whether the bytes are valid UTF-8.",
        call -> ofBytes(call, BOOLEAN, Utf8::isWellFormed));
    functions.scalar(
        "validate_utf8(str)",
        "The string, or an error if its bytes are not valid UTF-8.",
        Charsets::validate);
    functions.scalar(
        "try_validate_utf8(str)",
        "The string, or NULL if its bytes are not valid UTF-8.",
        call -> Attempts.orNull(validate(call)));
    functions.scalar(
        "make_valid_utf8(str)",
        "The string with U+FFFD in place of each invalid UTF-8 sequence.",
        call -> ofBytes(call, STRING, Charsets::repair));
  }

  private static Charset charset(String name) {
    if (!NAMES.contains(name.toUpperCase(Locale.ROOT))) {
      throw Condition.INVALID_PARAMETER_VALUE.error(
          Quoting.string(name)
              + " is not a supported character set. Use one of "
              + String.join(", ", NAMES)
              + ".");
    }
    return Charset.forName(name);
  }

  private static byte[] encode(String text, Charset charset) {
    if (!charset.newEncoder().canEncode(text)) {
      throw Condition.MALFORMED_CHARACTER_CODING.error(
          Quoting.string(text) + " has a character that " + charset + " lacks.");
    }
    return text.getBytes(charset);
  }

  private static String decode(byte[] bytes, Charset charset) {
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException malformed) {
      throw Condition.MALFORMED_CHARACTER_CODING.error(
          "The bytes given to `decode` are not valid " + charset + ".");
    }
  }

  /**
   * Oracle's form of {@code decode}, in which NULL equals NULL. With no default, it is a NULL
   * string.
   */
  private static RexNode choose(Call call) {
    int last = call.size() - 1;
    boolean hasDefault = call.size() % 2 == 0;
    List<RexNode> branches = new ArrayList<>();
    for (int i = 1; i < last; i += 2) {
      branches.add(call.invoke("<=>", call.argument(0), call.argument(i)));
      branches.add(call.argument(i + 1));
    }
    branches.add(hasDefault ? call.argument(last) : new Literal(STRING, null));
    return call.context().invoke("when", branches);
  }

  /**
   * A STRING is always valid here, so a cast from BINARY is undone to reach the bytes themselves.
   */
  private static RexNode ofBytes(Call call, DataType type, Function<byte[], Object> function) {
    if (call.argument(0) instanceof Operation cast
        && cast.name().equals("cast")
        && SparkType.typeOf(cast.getOperands().get(0)) == BINARY) {
      call.replace(0, cast.getOperands().get(0));
    }
    return call.coerce(0, STRING, BINARY)
        .cast(0, BINARY)
        .returns(type)
        .java(arguments -> function.apply(arguments.asBytes(0)));
  }

  private static RexNode validate(Call call) {
    return ofBytes(
        call,
        STRING,
        bytes -> {
          if (!Utf8.isWellFormed(bytes)) {
            throw Condition.INVALID_UTF8_STRING.error(
                "The bytes X'" + HexFormat.of().formatHex(bytes) + "' are not valid UTF-8.");
          }
          return new String(bytes, StandardCharsets.UTF_8);
        });
  }

  /** Java replaces the bytes of a surrogate together, and Unicode's practice is one by one. */
  private static String repair(byte[] bytes) {
    byte[] separated = bytes.clone();
    for (int i = 0; i + 1 < bytes.length; i++) {
      if (bytes[i] == (byte) 0xED && (bytes[i + 1] & 0xE0) == 0xA0) {
        separated[i] = (byte) 0xFF;
      }
    }
    return new String(separated, StandardCharsets.UTF_8);
  }
}
