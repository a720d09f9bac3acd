package dev.tarn.storage.listing;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import dev.tarn.store.StagingFolders;
import dev.tarn.store.local.LocalPaths;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the paths that users write into locations that they may use. */
public final class PathPolicy {
  /** A single letter before the colon is a Windows drive. */
  private static final Pattern SCHEME =
      Pattern.compile("([A-Za-z][A-Za-z0-9+.:-]+?):(?=/)|(?i:(file)):");

  private final Location root;
  private final FileTree files;
  private final Location relativeBase;
  private final @Nullable Set<Location> allowed;

  private PathPolicy(
      Location root, FileTree files, Location relativeBase, @Nullable Set<Location> allowed) {
    this.root = root;
    this.files = files;
    this.relativeBase = relativeBase;
    this.allowed = allowed;
  }

  /** Allows every location but Tarn's own files. */
  public static PathPolicy unrestricted(Location root, FileTree files, Location relativeBase) {
    return new PathPolicy(root, files, relativeBase, null);
  }

  /** Allows only the warehouse and these folders. Relative paths start in the warehouse. */
  public PathPolicy confinedTo(List<Location> folders) {
    Set<Location> tops = new HashSet<>(List.of(root));
    folders.forEach(folder -> tops.addAll(List.of(folder, files.real(folder))));
    return new PathPolicy(root, files, root, tops);
  }

  /** Returns the same policy over another view of the files. */
  public PathPolicy over(FileTree view) {
    return new PathPolicy(root, view, relativeBase, allowed);
  }

  public Location resolve(String text) {
    return resolve(text, relativeBase);
  }

  /** Returns the location of a plain path or a URI, or refuses it. */
  public Location resolve(String text, Location base) {
    Location location = parse(text, base);
    Location real = check(location);
    // Whatever link leads into the warehouse, the catalog must know the place for one of its own.
    boolean entersByLink =
        allowed == null
            ? root.contains(real) && !root.contains(location)
            : !location.isIn(allowed) || (root.contains(real) && !root.contains(location));
    return entersByLink ? real : location;
  }

  /** Returns the location that a text names, without asking whether it may be used. */
  public static Location parse(String text, Location base) {
    if (text.isEmpty()) {
      throw Condition.INVALID_EMPTY_LOCATION.error(
          "A location cannot be empty. Name a folder or a file.");
    }
    Matcher scheme = SCHEME.matcher(text);
    return Location.inBucket(text)
        .orElseGet(
            () -> {
              String path = scheme.lookingAt() ? pathOfUri(text, scheme.end()) : text;
              boolean leavesBucket =
                  !base.isLocal() && (scheme.lookingAt() || path.startsWith("/"));
              return (leavesBucket ? LocalPaths.workingDirectory() : base).resolve(path);
            });
  }

  /** Returns the location that a table's log names, in which nothing is an escape. */
  public static Location literal(String text, Location base) {
    return parse(text.replaceFirst("^file://(localhost)?(?=/)", "file:"), base);
  }

  /**
   * Refuses a location that leads, through any links, where the user may not go. Returns where it
   * leads.
   */
  public Location check(Location location) {
    Location real = files.real(location);
    if (allowed != null && !real.isIn(allowed)) {
      throw Condition.INVALID_OPERATION.error(
          "The path "
              + location.quoted()
              + " is outside the folders that this server may use. Its operator can add one with"
              + " --allow-path.");
    } else if (real.upwards().stream().anyMatch(PathPolicy::isTarnsOwn)) {
      throw Condition.INVALID_OPERATION.error(
          "The path "
              + location.quoted()
              + " is among Tarn's own files, which statements cannot use. Choose another.");
    }
    return real;
  }

  /**
   * Refuses a stored location in an allowed folder that has since come to lead elsewhere. One that
   * lies outside those folders was registered by the operator, and stays usable.
   */
  public void recheck(Location stored) {
    if (allowed != null && stored.isIn(allowed)) {
      check(stored);
    }
  }

  /** Refuses a file that a table's log names, if the user could not have named it. */
  public void checkLogged(Location table, Location file) {
    if (table.contains(file)) {
      recheck(file);
    } else {
      check(file);
    }
  }

  /** Returns the entry of a folder with exactly this name, whatever the name holds. */
  public static Location child(Location folder, String name) {
    Location child = folder.resolve(name);
    if (!folder.equals(child.parent()) || !name.equals(child.name())) {
      throw Condition.INVALID_SCHEMA_OR_RELATION_NAME.error(
          Quoting.name(name)
              + " cannot be the name of a folder. Use letters, digits and underscores.");
    }
    return child;
  }

  /** Returns whether a location is the folder that holds some warehouse's catalog. */
  public static boolean isCatalogFolder(Location location) {
    return location.name().equals(Metastore.FOLDER) && Metastore.existsFor(location.parent());
  }

  /** Returns all of a small file of UTF-8 that a user has named. */
  public String readText(String path) {
    return files.readText(resolve(path));
  }

  /** Returns a value that is equal for policies under which a location gives the same files. */
  public Object reachOf(Location location) {
    return List.of(files.reach(), location, Optional.ofNullable(allowed));
  }

  Location root() {
    return root;
  }

  public FileTree files() {
    return files;
  }

  private static boolean isTarnsOwn(Location location) {
    return StagingFolders.isStaging(location) || isCatalogFolder(location);
  }

  private static String pathOfUri(String text, int schemeEnd) {
    String scheme = text.substring(0, schemeEnd - 1);
    String rest = text.substring(schemeEnd);
    String path = rest.replaceFirst("^//(localhost)?(?=/)", "");
    if (!scheme.equalsIgnoreCase("file")) {
      throw Condition.NOT_SUPPORTED.error(
          "Tarn reads and writes local files and s3://bucket/path, not such "
              + Quoting.name(scheme + ":")
              + " locations. Mount the storage, or copy the files.");
    } else if (path.matches("//[^/].*")) {
      throw Condition.NOT_SUPPORTED.error(
          "The location "
              + Quoting.name(text)
              + " names another host. Write a local path as file:/path or file:///path.");
    }
    return rest.startsWith("//") ? unescaped(path) : path;
  }

  /**
   * Spark takes a location literally, and shows it as {@code file:/path}. Java and Python write
   * {@code file:///path} and escape it, so that form is unescaped if escaping gives it back.
   */
  private static String unescaped(String path) {
    try {
      String plain = new URI(path).getPath();
      return new URI(null, null, plain, null).toASCIIString().equals(new URI(path).toASCIIString())
          ? plain
          : path;
    } catch (URISyntaxException e) {
      return path;
    }
  }
}
