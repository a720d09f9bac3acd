package dev.tarn.function.string;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import java.nio.charset.StandardCharsets;

/** Operations on text that count code points, where Java's count UTF-16 units. */
final class Text {
  /** A string or byte array longer than this would exhaust the memory of the host program. */
  private static final long LONGEST = 1 << 28;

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

  /** Returns the size of a result about to be built, or refuses one that is too large. */
  static int checkedSize(long size) {
    if (size > LONGEST) {
      throw Condition.LIMIT_EXCEEDED.error(
          "A value cannot have a length of " + size + ". The most is " + LONGEST + ".");
    }
    return (int) Math.max(size, 0);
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
