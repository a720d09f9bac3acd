package dev.tarn.format;

import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.storage.DataFile;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a query can ask about the file that a row came from. */
public enum FileFact {
  INPUT_FILE_NAME(SimpleType.STRING),
  FILE_PATH(SimpleType.STRING),
  FILE_NAME(SimpleType.STRING),
  FILE_SIZE(SimpleType.BIGINT),
  FILE_MODIFICATION_TIME(SimpleType.TIMESTAMP);

  private final DataType type;

  FileFact(DataType type) {
    this.type = type;
  }

  public DataType type() {
    return type;
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Adds every fact as a last partition column, since it is the same for all of a file's rows. */
  public static FileScan addTo(FileScan scan, boolean readByHive) {
    List<FileScan.Entry> entries = new ArrayList<>();
    for (FileScan.Entry entry : scan.files()) {
      List<@Nullable Object> values = new ArrayList<>(entry.partitionValues());
      // Making the URI asks the disk whether the path is a folder, so it is done once.
      String path = entry.file().path().toUri().getPath();
      Stream.of(values()).forEach(fact -> values.add(fact.of(entry.file(), path, readByHive)));
      entries.add(new FileScan.Entry(entry.file(), values));
    }
    return new FileScan(
        scan.format(),
        scan.context(),
        scan.columns(),
        Stream.concat(scan.partitionTypes().stream(), Stream.of(values()).map(FileFact::type))
            .toList(),
        entries,
        scan.partitionsKept());
  }

  private Object of(DataFile file, String path, boolean readByHive) {
    return switch (this) {
      case INPUT_FILE_NAME -> readByHive ? "file:" + path : "file://" + escaped(path);
      case FILE_PATH -> "file:" + escaped(path);
      case FILE_NAME -> escaped(path.substring(path.lastIndexOf('/'))).substring(1);
      case FILE_SIZE -> file.size();
      case FILE_MODIFICATION_TIME ->
          TimeUnit.MILLISECONDS.toMicros(TimeUnit.NANOSECONDS.toMillis(file.modifiedNanos()));
    };
  }

  /** Unlike {@code Path.toUri}, Spark leaves letters outside ASCII as they are. */
  private static String escaped(String path) {
    try {
      return new URI(null, null, path, null).getRawPath();
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException("Not an absolute path: " + path, e);
    }
  }
}
