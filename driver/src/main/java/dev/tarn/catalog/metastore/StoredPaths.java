package dev.tarn.catalog.metastore;

import dev.tarn.api.Condition;
import dev.tarn.store.Location;
import java.nio.charset.StandardCharsets;

/**
 * The stored form of locations. Those inside the warehouse are relative, so that it can be moved or
 * copied.
 */
public record StoredPaths(Location root) {
  /** The test that a {@code location} column is a folder or lies under it, for {@link #subtree}. */
  static final String IN_SUBTREE = "(location = ? OR (location >= ? AND location < ?))";

  public String write(Location location) {
    if (!StandardCharsets.UTF_8.newEncoder().canEncode(location.path())) {
      throw Condition.INVALID_OPERATION.error(
          "The name of "
              + location.quoted()
              + " is not UTF-8, so the catalog cannot hold it. Rename it.");
    }
    return root.contains(location) ? root.relativize(location) : location.toString();
  }

  public Location read(String text) {
    return root.resolve(text);
  }

  /** Returns the parameters of {@link #IN_SUBTREE}. The character after the slash is the zero. */
  Object[] subtree(Location folder) {
    String stored = write(folder);
    return new Object[] {stored, stored + "/", stored + "0"};
  }
}
