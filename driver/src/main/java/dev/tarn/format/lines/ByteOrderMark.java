package dev.tarn.format.lines;

import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Stream;

/** The marks with which a file declares its encoding. */
public enum ByteOrderMark {
  UTF_8("UTF-8", "efbbbf"),
  // Before UTF-16LE, whose mark is the start of this one.
  UTF_32LE("UTF-32", "fffe0000"),
  UTF_32BE("UTF-32", "0000feff"),
  UTF_16LE("UTF-16", "fffe"),
  UTF_16BE("UTF-16", "feff");

  static final int MAX_LENGTH = 4;

  private final String encoding;
  private final String hex;

  ByteOrderMark(String encoding, String hex) {
    this.encoding = encoding;
    this.hex = hex;
  }

  /** Returns the mark that the bytes start with. */
  public static Optional<ByteOrderMark> of(byte[] head) {
    String start = HexFormat.of().formatHex(head, 0, Math.min(head.length, MAX_LENGTH));
    return Stream.of(values()).filter(mark -> start.startsWith(mark.hex)).findFirst();
  }

  /** Returns the encoding that reads files with this mark, in either byte order. */
  public Charset family() {
    return Charset.forName(encoding);
  }

  /** Returns the encoding of the bytes after the mark. */
  Charset charset() {
    return Charset.forName(name().replace('_', '-'));
  }

  int length() {
    return hex.length() / 2;
  }
}
