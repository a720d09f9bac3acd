package dev.tarn.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.store.Location;

/**
 * The folders of a lake table's partitions. The log has the values, so a folder's name is only for
 * people.
 */
public final class LogFolders {
  /** File systems take 255 bytes. */
  private static final int LONGEST_NAME_BYTES = 240;

  private LogFolders() {}

  /** Returns the child with a name, or the folder itself if that name is too long. */
  public static Location child(Location folder, String name) {
    return name.getBytes(UTF_8).length > LONGEST_NAME_BYTES ? folder : folder.child(name);
  }
}
