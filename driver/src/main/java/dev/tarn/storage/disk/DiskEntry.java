package dev.tarn.storage.disk;

import java.nio.file.Path;

/**
 * A name in a folder. Its size, time and kind are those of a link's target.
 *
 * @param isLink whether the name itself is a symbolic link or a junction
 */
public record DiskEntry(Path path, Kind kind, boolean isLink, long size, long modifiedNanos) {
  /** What an entry is. */
  public enum Kind {
    FILE,
    FOLDER,
    /** A link to nothing, a pipe, a socket or a device. */
    OTHER
  }

  public String name() {
    return String.valueOf(path.getFileName());
  }

  public boolean isFile() {
    return kind == Kind.FILE;
  }

  public boolean isFolder() {
    return kind == Kind.FOLDER;
  }
}
