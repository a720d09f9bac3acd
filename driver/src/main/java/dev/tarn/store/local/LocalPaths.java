package dev.tarn.store.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Preconditions;
import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.store.Location;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Converts between locations and the JDK's paths.
 *
 * <p>Java 17 spells file names in the locale's encoding, which under {@code LC_ALL=C} has only
 * ASCII. A name that it cannot spell goes by way of its URI, which holds the bytes themselves, and
 * is taken as UTF-8. A byte that is not UTF-8 either becomes a lone surrogate, so that no two names
 * ever become one.
 */
public final class LocalPaths {
  private static final char UNDECODED = '\uFFFD';
  private static final int RAW_BYTES = 0xDC00;
  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})+");
  private static final HexFormat ESCAPE = HexFormat.of().withPrefix("%");

  private LocalPaths() {}

  /** A relative path starts in the working directory. */
  public static Location location(Path path) {
    Path absolute = path.toAbsolutePath();
    String text = absolute.toString().replace(path.getFileSystem().getSeparator(), "/");
    return Location.local(
        text.indexOf(UNDECODED) < 0
            ? text
            : ESCAPES
                .matcher(absolute.toUri().getRawPath())
                .replaceAll(run -> Matcher.quoteReplacement(decode(ESCAPE.parseHex(run.group())))));
  }

  public static Location workingDirectory() {
    return location(Path.of(""));
  }

  public static Location homeDirectory() {
    return workingDirectory().resolve(System.getProperty("user.home", ""));
  }

  public static Path path(Location location) {
    return path(location, FileSystems.getDefault());
  }

  static Path path(Location location, FileSystem fileSystem) {
    Preconditions.checkArgument(location.isLocal(), "Not a local location: %s", location);
    try {
      return fileSystem.getPath(location.toString());
    } catch (InvalidPathException e) {
      if (location.isOnWindows() || location.path().indexOf('\0') >= 0) {
        throw Condition.INVALID_OPERATION.error(
            Quoting.name(location.toString()) + " is not a path on this system. Choose another.",
            e);
      }
      StringBuilder uri = new StringBuilder("file://");
      location.path().codePoints().forEach(letter -> uri.append(encode(letter)));
      return Path.of(URI.create(uri.toString()));
    }
  }

  private static String decode(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    if (text.indexOf(UNDECODED) < 0) {
      return text;
    }
    StringBuilder raw = new StringBuilder();
    for (byte next : bytes) {
      raw.append((char) (next < 0 ? RAW_BYTES | (next & 0xFF) : next));
    }
    return raw.toString();
  }

  private static String encode(int letter) {
    return letter == '/'
        ? "/"
        : ESCAPE.formatHex(
            (letter & ~0xFF) == RAW_BYTES
                ? new byte[] {(byte) letter}
                : Character.toString(letter).getBytes(UTF_8));
  }
}
