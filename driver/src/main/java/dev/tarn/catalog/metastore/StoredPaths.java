package dev.tarn.catalog.metastore;

import dev.tarn.api.Condition;
import dev.tarn.catalog.Json;
import dev.tarn.store.Location;
import java.nio.charset.StandardCharsets;

/**
 * The stored form of locations. Those inside the warehouse are relative, so that it can be moved or
 * copied.
 */
public record StoredPaths(Location root) {
  /** The test that a {@code location} column is a folder or lies under it, for {@link #subtree}. */
  static final String IN_SUBTREE = "(location = ? OR (location >= ? AND location < ?))";

  static final String IN_BUCKET = "s3://";

  private static final String SCHEME = "scheme";

  public String write(Location location) {
    if (!StandardCharsets.UTF_8.newEncoder().canEncode(location.path())) {
      throw Condition.INVALID_OPERATION.error(
          "The name of "
              + location.quoted()
              + " is not UTF-8, so the catalog cannot hold it. Rename it.");
    }
    if (!location.isLocal()) {
      // One spelling, so that an index finds what lies in a folder.
      return IN_BUCKET + location.authority() + (location.isTop() ? "" : location.path());
    }
    return root.contains(location) ? root.relativize(location) : location.toString();
  }

  public Location read(String text) {
    return text.startsWith(IN_BUCKET) ? Location.inBucket(text).orElseThrow() : root.resolve(text);
  }

  /** Returns a row's location as its user spelled it. */
  Location read(String text, Json definition) {
    return definition.has(SCHEME) ? read(text).spelled(definition.string(SCHEME)) : read(text);
  }

  /** Adds to a row's JSON what {@link #write} leaves out of its location. */
  static Json withScheme(Json definition, Location location) {
    return location.isLocal()
        ? definition
        : definition.put(StoredFormat.NEEDED, StoredFormat.NEWEST).put(SCHEME, location.scheme());
  }

  /** Returns the parameters of {@link #IN_SUBTREE}. The character after the slash is the zero. */
  Object[] subtree(Location folder) {
    String stored = write(folder);
    return new Object[] {stored, stored + "/", stored + "0"};
  }
}
