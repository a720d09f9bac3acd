package dev.tarn.function.string;

import static dev.tarn.api.SimpleType.BINARY;
import static dev.tarn.api.SimpleType.STRING;

import com.google.common.io.BaseEncoding;
import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.expression.Literal;
import dev.tarn.function.Attempts;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that write bytes as text, and read them back. */
public final class Encodings {
  private static final Pattern SPACE = Pattern.compile("\\p{javaWhitespace}");
  private static final Pattern BASE64 = Pattern.compile("[\\p{javaWhitespace}A-Za-z0-9+/]*+={0,2}");

  private Encodings() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "base64(bin)",
        "The bytes in Base64, in lines of 76 characters.",
        call ->
            call.takes(BINARY)
                .returns(STRING)
                .sql("CASE WHEN octet_length($0) > 57 THEN $java ELSE base64($0) END")
                .java(arguments -> Base64.getMimeEncoder().encodeToString(arguments.asBytes(0))));
    functions.scalar(
        "unbase64(str)",
        "The bytes that Base64 text stands for. Characters outside its alphabet are skipped.",
        call ->
            call.takes(STRING)
                .returns(BINARY)
                .java(
                    arguments ->
                        read(arguments.asString(0), "Base64", Base64.getMimeDecoder()::decode)));
    functions.scalar(
        "to_base32(bin)",
        "The bytes in Base32.",
        call ->
            call.takes(BINARY)
                .returns(STRING)
                .java(arguments -> BaseEncoding.base32().encode(arguments.asBytes(0))));
    functions.scalar(
        "from_base32(str)",
        "The bytes that Base32 text stands for.",
        call ->
            call.takes(STRING)
                .returns(BINARY)
                .java(
                    arguments ->
                        read(
                            arguments.asString(0),
                            "Base32",
                            text ->
                                BaseEncoding.base32()
                                    .ignoreCase()
                                    .decode(SPACE.matcher(text).replaceAll("")))));
    functions.scalar(
        "to_binary(str[, fmt])",
        "The bytes of text in the format hex, which is the default, base64 or utf-8.",
        Encodings::toBinary);
    functions.scalar(
        "try_to_binary(str[, fmt])",
        "Like to_binary, but NULL for malformed text or an unknown format.",
        call ->
            decoder(call) == null
                ? new Literal(BINARY, null)
                : Attempts.whollyOrNull(toBinary(call)));
  }

  private static @Nullable Function<String, byte[]> decoder(Call call) {
    return switch (format(call)) {
      case "hex" -> text -> HexFormat.of().parseHex(text.length() % 2 == 0 ? text : "0" + text);
      case "base64" -> Encodings::strictBase64;
      case "utf-8", "utf8" -> text -> text.getBytes(StandardCharsets.UTF_8);
      default -> null;
    };
  }

  /** A NULL format makes the result NULL, so any decoder will do for it. */
  private static String format(Call call) {
    return call.takes(STRING).size() > 1 && call.constant(1) instanceof String format
        ? format.toLowerCase(Locale.ROOT)
        : "hex";
  }

  private static RexNode toBinary(Call call) {
    Function<String, byte[]> decoder = decoder(call);
    String format = format(call);
    if (decoder == null) {
      throw Condition.DATATYPE_MISMATCH.error(
          "`to_binary` has no format " + Quoting.string(format) + ". Use hex, base64 or utf-8.");
    }
    return call.returns(BINARY).java(arguments -> read(arguments.asString(0), format, decoder));
  }

  private static byte[] strictBase64(String text) {
    if (!BASE64.matcher(text).matches()) {
      throw new IllegalArgumentException();
    }
    return Base64.getDecoder().decode(SPACE.matcher(text).replaceAll(""));
  }

  private static byte[] read(String text, String format, Function<String, byte[]> decoder) {
    try {
      return decoder.apply(text);
    } catch (IllegalArgumentException malformed) {
      throw Condition.CONVERSION_INVALID_INPUT.error(
          Quoting.string(text) + " is not valid " + format + ".");
    }
  }
}
