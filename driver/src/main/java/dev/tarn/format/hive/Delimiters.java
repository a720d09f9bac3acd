package dev.tarn.format.hive;

import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.SimpleType;
import dev.tarn.format.Options;
import dev.tarn.format.lines.Bytes;
import dev.tarn.format.lines.FieldParser;
import java.util.OptionalInt;

/**
 * The bytes that structure a line of LazySimpleSerDe.
 *
 * @param levels the separator at each depth, as characters from 0 to 255; a map takes two depths
 * @param escapesLineBreaks whether a line break is written as an escaped {@code n} or {@code r}
 */
record Delimiters(String levels, OptionalInt escape, boolean escapesLineBreaks, String nullText) {
  /** The control characters that Hive gives to deeper levels. */
  private static final String DEEPER =
      "\4\5\6\7\10\13\16\17\20\21\22\23\24\25\26\27\30\31\32\34\35\36\37";

  static Delimiters of(Options options) {
    String levels =
        ""
            + character(options, '\1', "field.delim", "serialization.format")
            // Hive 2 misspells the key, and Hive 3 does not.
            + character(options, '\2', "colelction.delim", "collection.delim")
            + character(options, '\3', "mapkey.delim");
    OptionalInt escape =
        options.text("escape.delim").isPresent()
            ? OptionalInt.of(character(options, '\\', "escape.delim"))
            : OptionalInt.empty();
    return new Delimiters(
        levels + DEEPER,
        escape,
        options.flag("serialization.escape.crlf", false),
        options.text("serialization.null.format").orElse("\\N"));
  }

  /**
   * Returns the number of separators that a column of this type needs, the field's own included.
   */
  static int depth(DataType type) {
    int own = type instanceof MapType ? 2 : 1;
    return type.isNested()
        ? own + type.children().stream().mapToInt(Delimiters::depth).max().orElse(1)
        : 1;
  }

  /** Returns the next separator of a level that is not escaped, or the end of the range. */
  int find(byte[] bytes, int from, int to, int level) {
    byte separator = (byte) levels.charAt(level);
    byte escaping = (byte) escape.orElse(separator);
    int at = Bytes.indexOfEither(bytes, from, to, separator, escaping);
    while (at < to && bytes[at] != separator) {
      at = Bytes.indexOfEither(bytes, Math.min(at + 2, to), to, separator, escaping);
    }
    return at;
  }

  String unescape(String text) {
    if (escape.isEmpty()) {
      return text;
    }
    StringBuilder plain = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      boolean escaped = text.charAt(i) == escape.getAsInt() && i + 1 < text.length();
      char character = text.charAt(escaped ? ++i : i);
      plain.append(
          escaped && character == 'n' ? '\n' : escaped && character == 'r' ? '\r' : character);
    }
    return plain.toString();
  }

  /** Hive takes a small number as a byte's code, and of any other text the first character. */
  private static char character(Options options, char fallback, String... keys) {
    String text = options.text(keys).orElse("");
    if (text.isEmpty()) {
      return fallback;
    }
    return (char)
        ((FieldParser.integer(SimpleType.TINYINT).parse(text) instanceof Byte code
                ? code
                : text.charAt(0))
            & 0xFF);
  }
}
