package dev.tarn.function.string;

import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.spi.Checkpoint;
import java.nio.charset.StandardCharsets;

/** Operations on text that count code points, where Java's count UTF-16 units. */
final class Text {
  /** A search takes up to the product of two lengths. Below this, it ends in a moment. */
  private static final long LONGEST_PLAIN_SEARCH = 100_000_000;

  private Text() {}

  static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** Returns the code points from one index up to another. Both may lie outside the text. */
  static String between(String text, long from, long until) {
    int length = length(text);
    int start = clamp(from, 0, length);
    int offset = text.offsetByCodePoints(0, start);
    return text.substring(
        offset, text.offsetByCodePoints(offset, clamp(until, start, length) - start));
  }

  static int clamp(long value, int least, int most) {
    return (int) Math.max(least, Math.min(most, value));
  }

  /** Does what {@link String#indexOf(String, int)} does, and can be stopped. */
  static int indexOf(String text, String sought, int from) {
    if ((long) text.length() * sought.length() <= LONGEST_PLAIN_SEARCH) {
      return text.indexOf(sought, from);
    }
    return search(text, sought, Math.max(from, 0), 1);
  }

  /** The same for {@link String#lastIndexOf(String, int)}. */
  static int lastIndexOf(String text, String sought, int from) {
    if ((long) text.length() * sought.length() <= LONGEST_PLAIN_SEARCH) {
      return text.lastIndexOf(sought, from);
    }
    return search(text, sought, Math.min(from, text.length() - sought.length()), -1);
  }

  private static int search(String text, String sought, int from, int step) {
    for (int at = from; at >= 0 && at <= text.length() - sought.length(); at += step) {
      Checkpoint.pass();
      if (text.startsWith(sought, at)) {
        return at;
      }
    }
    return -1;
  }

  /** Replaces each half of a surrogate pair that stands alone by a question mark. */
  static String withoutHalfCharacters(String text) {
    return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
  }

  /** Gives each byte a character, so that one algorithm serves both text and bytes. */
  static String ofOperand(Object value) {
    return value instanceof byte[] bytes
        ? new String(bytes, StandardCharsets.ISO_8859_1)
        : (String) value;
  }

  /** Undoes {@link #ofOperand} for a result of this type. */
  static Object toResult(String text, DataType type) {
    return type == SimpleType.BINARY ? text.getBytes(StandardCharsets.ISO_8859_1) : text;
  }
}
