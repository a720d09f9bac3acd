package dev.tarn.store;

/**
 * A name in a folder. Its kind, size, time and version are those of a link's target.
 *
 * @param isLink whether the name itself is a symbolic link or a junction
 * @param version differs whenever a file's content does, even if its size and time are the same
 */
public record Entry(
    Location location, Kind kind, boolean isLink, long size, long modifiedNanos, String version) {
  /** What an entry is. */
  public enum Kind {
    FILE,
    FOLDER,
    /** A link to nothing, a pipe, a socket or a device. */
    OTHER
  }

  public String name() {
    return location.name();
  }

  public boolean isFile() {
    return kind == Kind.FILE;
  }

  public boolean isFolder() {
    return kind == Kind.FOLDER;
  }
}
