package dev.tarn.format.lines;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Searches ranges of bytes, eight at a time. A search that finds nothing gives the range's end. */
public final class Bytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Bytes() {}

  public static int indexOf(byte[] bytes, int from, int to, byte wanted) {
    return indexOfEither(bytes, from, to, wanted, wanted);
  }

  public static int indexOf(byte[] bytes, int from, int to, byte[] wanted) {
    int at = indexOf(bytes, from, to, wanted[0]);
    while (wanted.length > 1 && at < to && !startsWith(bytes, at, to, wanted)) {
      at = indexOf(bytes, at + 1, to, wanted[0]);
    }
    return at;
  }

  public static int indexOfEither(byte[] bytes, int from, int to, byte first, byte second) {
    long firsts = (first & 0xFF) * LOW_BITS;
    long seconds = (second & 0xFF) * LOW_BITS;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long matches = markZeros(word ^ firsts) | markZeros(word ^ seconds);
      if (matches != 0) {
        return at + (Long.numberOfTrailingZeros(matches) >>> 3);
      }
    }
    while (at < to && bytes[at] != first && bytes[at] != second) {
      at++;
    }
    return at;
  }

  public static boolean startsWith(byte[] bytes, int from, int to, byte[] prefix) {
    return to - from >= prefix.length && equal(bytes, from, from + prefix.length, prefix);
  }

  public static boolean equal(byte[] bytes, int from, int to, byte[] other) {
    return to - from == other.length && Arrays.equals(bytes, from, to, other, 0, other.length);
  }

  /** Returns whether the byte is a space or an ASCII control character. */
  public static boolean isBlank(byte value) {
    return value >= 0 && value <= ' ';
  }

  /** Decodes UTF-8, with a replacement character for each invalid sequence. */
  public static String text(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, StandardCharsets.UTF_8);
  }

  public static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  public static boolean isUtf8(byte[] bytes, int from, int to) {
    long bits = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      bits |= (long) WORDS.get(bytes, at);
    }
    for (; at < to; at++) {
      bits |= bytes[at];
    }
    if ((bits & HIGH_BITS) == 0) {
      return true;
    }
    String text = text(bytes, from, to);
    return text.indexOf('\uFFFD') < 0 || equal(bytes, from, to, utf8(text));
  }

  /** Sets the high bit of the word's lowest zero byte, and of no byte below it. */
  private static long markZeros(long word) {
    return (word - LOW_BITS) & ~word & HIGH_BITS;
  }
}
