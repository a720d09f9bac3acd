package dev.tarn.format.lines;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.spi.Execution;
import dev.tarn.store.DataFile;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds options from the start of the files at a path, and tells the user. */
public final class Detection {
  private static final int SAMPLE_SIZE = 1 << 20;
  private static final int SAMPLE_FILES = 8;

  private Detection() {}

  /** Returns some files that have text, spread over the list. */
  public static List<DataFile> sample(List<DataFile> files, TextFiles storage) {
    List<DataFile> filled = files.stream().filter(file -> file.size() > 0).toList();
    int count = Math.min(filled.size(), SAMPLE_FILES);
    return IntStream.range(0, count)
        .mapToObj(i -> filled.get((int) ((long) i * filled.size() / count)))
        .filter(file -> isReadable(file, storage))
        .toList();
  }

  /** A damaged file is left to the statement that needs its rows. */
  private static boolean isReadable(DataFile file, TextFiles storage) {
    try {
      return storage.head(file, 2 * SAMPLE_SIZE).length > 0;
    } catch (TarnException damaged) {
      return false;
    }
  }

  /** Returns the option {@code encoding}, if none is stated and the whole sample is not UTF-8. */
  public static Map<String, String> encoding(List<DataFile> sample, TextFiles files) {
    Optional<Charset> found =
        files.charset() == null ? commonEncoding(sample, files) : Optional.empty();
    return found
        .map(Charset::name)
        .map(name -> announce("encoding", name, "are encoded in " + name, files.execution()))
        .orElse(Map.of());
  }

  /** Warns that an option is set for what the files do, and returns the option. */
  public static Map<String, String> announce(
      String key, String value, String filesDo, Execution execution) {
    execution.warn(
        Condition.OPTION_DETECTED,
        "The files %s, so they are read with the option %s set to %s. To read them otherwise, state that option."
            .formatted(filesDo, Quoting.name(key), BadRecords.excerpt(value)));
    return Map.of(key, value);
  }

  private static Optional<Charset> commonEncoding(List<DataFile> sample, TextFiles files) {
    Set<Charset> found = new HashSet<>();
    boolean hasAscii = false;
    for (DataFile file : sample) {
      Charset charset =
          files
              .markOf(file)
              .map(marked -> Charset.forName(marked.name().replaceFirst("[BL]E$", "")))
              .orElseGet(() -> encodingOf(files.head(file, SAMPLE_SIZE)));
      hasAscii |= charset.equals(StandardCharsets.US_ASCII);
      found.add(charset);
    }
    found.remove(StandardCharsets.US_ASCII);
    // A file of plain ASCII reads alike in windows-1252, but not in UTF-16.
    boolean conflicts =
        hasAscii && found.stream().anyMatch(charset -> charset.name().startsWith("UTF-"));
    return found.size() != 1 || conflicts || found.contains(StandardCharsets.UTF_8)
        ? Optional.empty()
        : found.stream().findFirst();
  }

  /**
   * Of 60 short files in these encodings, ICU4J 79's detector misread 2, and juniversalchardet 2.5
   * misread 41.
   */
  private static Charset encodingOf(byte[] head) {

    int[] zeros = new int[2];
    for (int i = 0; i < head.length; i++) {
      zeros[i % 2] += head[i] == 0 ? 1 : 0;
    }
    // Separators, digits and Latin letters all have a zero byte in UTF-16, always on one side.
    int most = Math.max(zeros[0], zeros[1]);
    if (most > head.length / 8 && Math.min(zeros[0], zeros[1]) <= most / 10) {
      return zeros[0] > zeros[1] ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
    }
    String text = Bytes.text(head, 0, head.length);
    if (text.chars().anyMatch(character -> character > Byte.MAX_VALUE && character != '\uFFFD')) {
      return StandardCharsets.UTF_8;
    }
    // The sample may end inside a character.
    int checked = head.length == SAMPLE_SIZE ? head.length - 3 : head.length;
    return Bytes.isUtf8(head, 0, checked)
        ? StandardCharsets.US_ASCII
        : Charset.forName("windows-1252");
  }
}
