package dev.tarn.function.conversion;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.BINARY;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.STRING;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.function.Declarations;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Functions that write and read numbers and bytes in other bases. */
public final class RadixFunctions {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private RadixFunctions() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "bin(expr)",
        "The binary digits of a whole number.",
        call ->
            call.takes(BIGINT)
                .returns(STRING)
                .sql("bin($0)")
                .java(arguments -> Long.toBinaryString(arguments.asLong(0))));
    functions.scalar(
        "hex(expr)",
        "The hexadecimal digits of a whole number, of bytes or of text.",
        call ->
            call.coerce(0, BIGINT, BINARY, STRING)
                .returns(STRING)
                .sql("hex($0)")
                .java(arguments -> hex(arguments.value(0))));
    functions.scalar(
        "unhex(expr)",
        "The bytes that hexadecimal digits spell, or NULL for other text.",
        call -> call.takes(STRING).returns(BINARY).java(arguments -> unhex(arguments.asString(0))));
    functions.scalar(
        "conv(num, from_base, to_base)",
        "Rewrites a 64-bit number in another base. It is unsigned unless to_base is negative.",
        call -> {
          boolean ansi = call.ansi();
          return call.takes(STRING, INT)
              .returns(STRING)
              .java(
                  arguments ->
                      convert(arguments.asString(0), arguments.asInt(1), arguments.asInt(2), ansi));
        });
  }

  private static String hex(Object value) {
    if (value instanceof Long number) {
      return Long.toHexString(number).toUpperCase(Locale.ROOT);
    }
    return HEX.formatHex(
        value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) value);
  }

  private static byte @Nullable [] unhex(String digits) {
    return digits.chars().allMatch(HexFormat::isHexDigit)
        ? HEX.parseHex("0".repeat(digits.length() % 2) + digits)
        : null;
  }

  private static @Nullable String convert(String text, int fromBase, int toBase, boolean ansi) {
    String number = text.replaceAll("\\A +|(?<! ) +\\z", "");
    if (number.isEmpty() || !isBase(fromBase) || !isBase(Math.abs(toBase))) {
      return null;
    }
    boolean negative = number.startsWith("-");
    long bits = readUnsigned(number.substring(negative ? 1 : 0), fromBase, ansi);
    String digits;
    if (toBase < 0) {
      digits = (negative || bits < 0 ? "-" : "") + Long.toUnsignedString(Math.abs(bits), -toBase);
    } else {
      digits = Long.toUnsignedString(!negative ? bits : bits < 0 ? -1 : -bits, toBase);
    }
    return digits.toUpperCase(Locale.ROOT);
  }

  /** Reads digits up to the first character that is not one. */
  private static long readUnsigned(String text, int base, boolean ansi) {
    int end = 0;
    while (end < text.length()
        && text.charAt(end) <= 'z'
        && Character.digit(text.charAt(end), base) >= 0) {
      end++;
    }
    BigInteger number = new BigInteger("0" + text.substring(0, end), base);
    if (number.bitLength() <= Long.SIZE) {
      return number.longValue();
    } else if (ansi) {
      throw Condition.ARITHMETIC_OVERFLOW.error(
          Quoting.string(text) + " has more than the 64 bits that `conv` handles.");
    }
    return -1;
  }

  private static boolean isBase(int base) {
    return base >= Character.MIN_RADIX && base <= Character.MAX_RADIX;
  }
}
