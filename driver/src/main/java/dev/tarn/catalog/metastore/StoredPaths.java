package dev.tarn.catalog.metastore;

import java.nio.file.Path;

/**
 * The stored form of locations. Those inside the warehouse are relative, so that it can be moved or
 * copied.
 */
public record StoredPaths(Path root) {
  public String write(Path path) {
    Path stored = path.startsWith(root) ? root.relativize(path) : path;
    return stored.toString().replace(root.getFileSystem().getSeparator(), "/");
  }

  public Path read(String text) {
    return root.resolve(text);
  }

  /** The test that a {@code location} column is a folder or lies under it, for {@link #subtree}. */
  static final String IN_SUBTREE = "(location = ? OR (location >= ? AND location < ?))";

  /** Returns the parameters of {@link #IN_SUBTREE}. The character after the slash is the zero. */
  Object[] subtree(Path folder) {
    String stored = write(folder);
    return new Object[] {stored, stored + "/", stored + "0"};
  }
}
