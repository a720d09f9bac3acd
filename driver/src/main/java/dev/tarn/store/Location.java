package dev.tarn.store;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A normalised URI of a file or a folder. It does no I/O, so it knows nothing of links or of what
 * exists.
 *
 * @param scheme as it was written. All of S3's name the same objects, and so are equal.
 * @param authority a bucket or the host of a Windows share; empty for other local paths
 * @param path absolute, unescaped, and without {@code .}, {@code ..} or a final slash
 */
public record Location(String scheme, String authority, String path)
    implements Comparable<Location> {
  private static final String FILE = "file";
  private static final Pattern IN_BUCKET = Pattern.compile("(?is)(s3[an]?)://([^/]*)(.*)");

  public Location {
    boolean hasDrive = scheme.equals(FILE) && hasDrive(path);
    path = isNormal(path) && !hasDrive ? path : normalize(path, hasDrive);
  }

  /** Returns the location of an absolute local path that is written with slashes. */
  public static Location local(String path) {
    if (path.startsWith("//")) {
      String[] hostAndRest = (path.substring(2) + "/").split("/", 2);
      return new Location(FILE, hostAndRest[0], "/" + hostAndRest[1]);
    }
    return new Location(FILE, "", path.startsWith("/") ? path : "/" + path);
  }

  /**
   * Returns the location that a text names, if it has one of S3's schemes. Nothing in it is an
   * escape.
   */
  public static Optional<Location> inBucket(String text) {
    Matcher parts = IN_BUCKET.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    } else if (!parts.group(2).matches("\\w[\\w.-]*")) {
      // The text is not repeated, since it may hold a secret key.
      throw Condition.INVALID_OPERATION.error(
          "An S3 location has the form s3://bucket/path. Keys and endpoints go in the settings spark.hadoop.fs.s3a.*.");
    }
    return Optional.of(
        new Location(parts.group(1).toLowerCase(Locale.ROOT), parts.group(2), parts.group(3)));
  }

  /** Returns the same place under another of its store's schemes. */
  public Location spelled(String otherScheme) {
    return isLocal() || otherScheme.equals(FILE)
        ? this
        : new Location(otherScheme, authority, path);
  }

  public boolean isLocal() {
    return scheme.equals(FILE);
  }

  /** Returns whether this lies on a drive or a share, and so follows the rules of Windows. */
  public boolean isOnWindows() {
    return isLocal() && (!authority.isEmpty() || hasDrive(path));
  }

  /** Returns the last part of the path, which is empty at the top. */
  public String name() {
    return isTop() ? "" : path.substring(path.lastIndexOf('/') + 1);
  }

  public boolean isTop() {
    return path.length() == 1 || (path.length() == 3 && isLocal() && hasDrive(path));
  }

  /** Returns the folder above, or this location itself at the top. */
  public Location parent() {
    return isTop() ? this : at(path.substring(0, Math.max(1, path.lastIndexOf('/'))));
  }

  public Location top() {
    return isTop() ? this : parent().top();
  }

  /** Returns this location and then each folder above it. */
  public List<Location> upwards() {
    List<Location> all = new ArrayList<>(List.of(this));
    for (Location next = this; !next.isTop(); next = next.parent()) {
      all.add(next.parent());
    }
    return all;
  }

  /** Returns the entry with exactly this name, which must be one name and not a path. */
  public Location child(String name) {
    if (name.isEmpty() || name.equals(".") || name.equals("..") || name.indexOf('/') >= 0) {
      throw new IllegalArgumentException("Not a name: " + name);
    }
    return at(path.length() == 1 ? "/" + name : path + "/" + name);
  }

  /** Returns where a relative or absolute path leads from here, within the same store. */
  public Location resolve(String other) {
    if (!isOnWindows()) {
      return at(other.startsWith("/") ? other : path + "/" + other);
    }
    String slashed = other.replace('\\', '/');
    if (slashed.startsWith("//") || hasDrive(slashed) || hasDrive("/" + slashed)) {
      return local(slashed);
    }
    return at((slashed.startsWith("/") ? top().path : path) + "/" + slashed);
  }

  /** Returns whether the other location is this one or lies under it. */
  public boolean contains(Location other) {
    return other.path.startsWith(path)
        && (path.length() == 1
            || other.path.length() == path.length()
            || other.path.charAt(path.length()) == '/')
        && isLocal() == other.isLocal()
        && authority.equals(other.authority);
  }

  /** Returns whether this is one of the folders, or lies under one. */
  public boolean isIn(Set<Location> folders) {
    return folders.contains(this) || (!isTop() && !folders.isEmpty() && parent().isIn(folders));
  }

  public boolean overlaps(Location other) {
    return contains(other) || other.contains(this);
  }

  /** Returns the path from here to a location that this one contains. */
  public String relativize(Location inner) {
    if (!contains(inner)) {
      throw new IllegalArgumentException(inner + " is not in " + this);
    }
    return inner.equals(this)
        ? ""
        : inner.path.substring(path.length() == 1 ? 1 : path.length() + 1);
  }

  /** Returns the location as Spark shows it, with nothing escaped. */
  public String uri() {
    return scheme + (authority.isEmpty() ? ":" : "://" + authority) + path;
  }

  /** Returns the location as a message names it. */
  public String quoted() {
    return Quoting.name(toString());
  }

  public URI toUri() {
    try {
      return new URI(scheme, authority.isEmpty() ? null : authority, path, null, null);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public int compareTo(Location other) {
    int order = path.compareTo(other.path);
    order = order != 0 ? order : authority.compareTo(other.authority);
    return order != 0 ? order : Boolean.compare(isLocal(), other.isLocal());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Location location
        && path.equals(location.path)
        && authority.equals(location.authority)
        && isLocal() == location.isLocal();
  }

  @Override
  public int hashCode() {
    return 31 * path.hashCode() + authority.hashCode();
  }

  /** Returns a local location as a plain path, and any other as its URI. */
  @Override
  public String toString() {
    if (!isLocal()) {
      return uri();
    } else if (!authority.isEmpty()) {
      return "//" + authority + path;
    }
    return hasDrive(path) ? path.substring(1) + (isTop() ? "/" : "") : path;
  }

  private Location at(String newPath) {
    return new Location(scheme, authority, newPath);
  }

  private static boolean hasDrive(String path) {
    return path.length() >= 3
        && path.charAt(0) == '/'
        && path.charAt(2) == ':'
        && Character.isLetter(path.charAt(1))
        && (path.length() == 3 || path.charAt(3) == '/');
  }

  private static boolean isNormal(String path) {
    return path.startsWith("/")
        && !path.endsWith("/")
        && !path.contains("//")
        && !path.contains("/.");
  }

  private static String normalize(String path, boolean hasDrive) {
    int top = hasDrive ? 3 : 0;
    Deque<String> names = new ArrayDeque<>();
    for (String name : path.substring(top).split("/", -1)) {
      if (name.equals("..")) {
        names.pollLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    String drive = path.substring(0, top).toUpperCase(Locale.ROOT);
    return names.isEmpty() && top > 0 ? drive : drive + "/" + String.join("/", names);
  }
}
