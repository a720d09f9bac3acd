package dev.tarn.store;

import dev.tarn.api.Quoting;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A normalised URI of a file or a folder. It does no I/O, so it knows nothing of links or of what
 * exists.
 *
 * @param authority a bucket or the host of a Windows share; empty for other local paths
 * @param path absolute, unescaped, and without {@code .}, {@code ..} or a final slash
 */
public record Location(String scheme, String authority, String path)
    implements Comparable<Location> {
  private static final String FILE = "file";

  public Location {
    path = isNormal(path) ? path : normalize(path);
  }

  /** Returns the location of an absolute local path that is written with slashes. */
  public static Location local(String path) {
    if (path.startsWith("//")) {
      String[] hostAndRest = (path.substring(2) + "/").split("/", 2);
      return new Location(FILE, hostAndRest[0], "/" + hostAndRest[1]);
    }
    return new Location(FILE, "", path.startsWith("/") ? path : "/" + path);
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
    return path.length() == 1 || (path.length() == 3 && hasDrive(path));
  }

  /** Returns the folder above, or this location itself at the top. */
  public Location parent() {
    return isTop() ? this : at(path.substring(0, Math.max(1, path.lastIndexOf('/'))));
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
    List<Location> above = upwards();
    return at((slashed.startsWith("/") ? above.get(above.size() - 1).path : path) + "/" + slashed);
  }

  /** Returns whether the other location is this one or lies under it. */
  public boolean contains(Location other) {
    return other.path.startsWith(path)
        && (path.length() == 1
            || other.path.length() == path.length()
            || other.path.charAt(path.length()) == '/')
        && scheme.equals(other.scheme)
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
    return order != 0 ? order : uri().compareTo(other.uri());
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
        && !path.contains("/.")
        && !hasDrive(path);
  }

  private static String normalize(String path) {
    int top = hasDrive(path) ? 3 : 0;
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
