package dev.tarn.storage.listing;

import dev.tarn.store.Entry;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the name of an entry in a table's folder says of it. */
public final class FileNames {
  private static final Pattern SIDE_FILE =
      Pattern.compile("_SUCCESS|_metadata|_common_metadata|_(committed|started)_\\w+");
  private static final Pattern CHECKSUM = Pattern.compile("\\.(.+)\\.crc", Pattern.DOTALL);

  private FileNames() {}

  /** Returns whether an entry is a data file, or a folder that may hold some. */
  public static boolean isVisible(Entry entry) {
    return entry.kind() != Entry.Kind.OTHER && !isHidden(entry.name());
  }

  /** Returns whether an entry is one that Spark writes beside data files, to describe them. */
  public static boolean isSideFile(Entry entry) {
    Matcher checksum = CHECKSUM.matcher(entry.name());
    String described = checksum.matches() ? checksum.group(1) : entry.name();
    return entry.isFile()
        && (SIDE_FILE.matcher(described).matches() || (checksum.matches() && !isHidden(described)));
  }

  /** Returns the name of the file in which Hadoop keeps a data file's checksums. */
  public static String checksumOf(String name) {
    return "." + name + ".crc";
  }

  /** Hive writes each branch of a UNION ALL into such a folder, inside the table or partition. */
  public static boolean isUnionFolder(String name) {
    return name.startsWith("HIVE_UNION_SUBDIR_");
  }

  /** A partition column's name may start with an underscore. */
  private static boolean isHidden(String name) {
    return name.startsWith(".")
        || name.endsWith("._COPYING_")
        || (name.startsWith("_") && !name.contains("="));
  }
}
