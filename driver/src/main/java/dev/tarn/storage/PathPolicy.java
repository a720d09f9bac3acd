package dev.tarn.storage;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.storage.commit.StagingFolders;
import dev.tarn.storage.disk.FileTree;
import java.io.File;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the paths that users write into paths that they may use. */
public final class PathPolicy {
  /** A single letter before the colon is a Windows drive. */
  private static final Pattern SCHEME =
      Pattern.compile("([A-Za-z][A-Za-z0-9+.:-]+?):(?=/)|(?i:(file)):");

  private final Path root;
  private final FileTree files;
  private final Path relativeBase;
  private final @Nullable List<Path> allowed;

  private PathPolicy(Warehouse warehouse, Path relativeBase, @Nullable List<Path> allowed) {
    root = warehouse.root();
    files = warehouse.files();
    this.relativeBase = relativeBase;
    this.allowed = allowed;
  }

  /** Allows every path but Tarn's own files. Relative paths start in the working directory. */
  public static PathPolicy unrestricted(Warehouse warehouse) {
    return new PathPolicy(warehouse, Path.of("").toAbsolutePath(), null);
  }

  /** Allows only the warehouse and these folders. Relative paths start in the warehouse. */
  public static PathPolicy confined(Warehouse warehouse, List<Path> folders) {
    return new PathPolicy(
        warehouse,
        warehouse.root(),
        Stream.concat(Stream.of(warehouse.root()), folders.stream())
            .map(folder -> warehouse.files().realPath(folder.toAbsolutePath().normalize()))
            .toList());
  }

  /** Returns a location as DESCRIBE shows it. */
  public static String uri(Path path) {
    String text = path.toString().replace(path.getFileSystem().getSeparator(), "/");
    return (text.startsWith("/") ? "file:" : "file:/") + text;
  }

  public Path resolve(String text) {
    return resolve(text, relativeBase);
  }

  /** Returns the absolute path for a plain path or a {@code file:} URI, or refuses it. */
  public Path resolve(String text, Path base) {
    if (text.isEmpty()) {
      throw Condition.INVALID_EMPTY_LOCATION.error(
          "A location cannot be empty. Name a folder or a file.");
    }
    Matcher scheme = SCHEME.matcher(text);
    Path path = scheme.lookingAt() ? fromUri(text, scheme.end(), base) : parse(base, text);
    Path real = check(path);
    // Whatever link leads into the warehouse, the catalog must know the place for one of its own.
    return real.startsWith(root) && !path.startsWith(root) ? real : path;
  }

  /**
   * Refuses a path that leads, through any links, where the user may not go. Returns where it
   * leads.
   */
  public Path check(Path path) {
    Path real = files.realPath(path);
    if (allowed != null && allowed.stream().noneMatch(real::startsWith)) {
      throw Condition.INVALID_OPERATION.error(
          "The path "
              + Quoting.name(path.toString())
              + " is outside the folders that this server may use. Its operator can add one with --allow-path.");
    }
    for (Path part = real; part != null; part = part.getParent()) {
      if (isTarnsOwn(part)) {
        throw Condition.INVALID_OPERATION.error(
            "The path "
                + Quoting.name(path.toString())
                + " is among Tarn's own files, which statements cannot use. Choose another.");
      }
    }
    return real;
  }

  /** Returns the entry of a folder with exactly this name, whatever the name holds. */
  static Path child(Path folder, String name) {
    Path child = parse(folder, name);
    if (!folder.equals(child.getParent()) || !name.equals(String.valueOf(child.getFileName()))) {
      throw Condition.INVALID_SCHEMA_OR_RELATION_NAME.error(
          Quoting.name(name)
              + " cannot be the name of a folder. Use letters, digits and underscores.");
    }
    return child;
  }

  FileTree files() {
    return files;
  }

  private boolean isTarnsOwn(Path path) {
    return StagingFolders.isStaging(path)
        || (path.endsWith(Metastore.FOLDER) && Metastore.existsFor(FileTree.parentOf(path)));
  }

  private Path fromUri(String text, int schemeEnd, Path base) {
    String scheme = text.substring(0, schemeEnd - 1);
    String rest = text.substring(schemeEnd).replaceFirst("^//(localhost)?(?=/)", "");
    if (!scheme.equalsIgnoreCase("file")) {
      throw Condition.NOT_SUPPORTED.error(
          "Tarn reads and writes only local files, not "
              + Quoting.name(scheme + ":")
              + " locations. Mount the storage, or copy the files.");
    } else if (rest.matches("//[^/].*")) {
      throw Condition.NOT_SUPPORTED.error(
          "The location "
              + Quoting.name(text)
              + " names another host. Write a local path as file:/path or file:///path.");
    }
    String plain = File.separatorChar == '\\' ? rest.replaceFirst("^/(?=[A-Za-z]:)", "") : rest;
    // Spark takes the text literally, but Java programs pass Path.toUri(), which escapes it.
    Path literal = parse(base, plain);
    Path decoded = parse(base, decode(plain));
    return files.nearestFolder(decoded).getNameCount() > files.nearestFolder(literal).getNameCount()
            || (files.exists(decoded) && !files.exists(literal))
        ? decoded
        : literal;
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      return text;
    }
  }

  private static Path parse(Path base, String text) {
    try {
      return base.resolve(text).normalize();
    } catch (InvalidPathException e) {
      throw Condition.INVALID_OPERATION.error(
          Quoting.name(text)
              + " is not a path on this system. If it has letters outside ASCII, run Java in a UTF-8 locale.",
          e);
    }
  }
}
