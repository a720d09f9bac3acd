package dev.tarn.store;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;

/**
 * A file as a listing found it. Equal ones have the same content, so it is the key of every cache.
 *
 * @param version as in {@link Entry}
 */
public record DataFile(
    FileStore store, Location location, long size, long modifiedNanos, String version) {
  private static final String LOGGED = "logged:";

  /**
   * Returns a file that a table's log names, and whose content therefore never changes.
   *
   * @param deletions differs whenever other rows of the file are deleted
   */
  public static DataFile logged(
      FileStore store, Location location, long size, long modifiedNanos, String deletions) {
    return new DataFile(store, location, size, modifiedNanos, LOGGED + deletions);
  }

  public static DataFile of(FileStore store, Entry entry) {
    return new DataFile(
        store, entry.location(), entry.size(), entry.modifiedNanos(), entry.version());
  }

  public String name() {
    return location.name();
  }

  /** Opens the file to read any ranges of it. */
  public SeekableByteChannel open() throws IOException {
    return store.open(this);
  }

  /** Returns the name by which native code opens the file, which must be local. */
  public String nativeName() {
    return ((Disk) store).nativeName(location);
  }

  public boolean isLocal() {
    return location.isLocal();
  }

  /** Returns whether the file is still there, and as it was listed. */
  public boolean isUnchanged() throws IOException {
    return store.find(location).filter(now -> isLogged() || equals(of(store, now))).isPresent();
  }

  public boolean isLogged() {
    return version.startsWith(LOGGED);
  }

  @Override
  public String toString() {
    return location.toString();
  }
}
