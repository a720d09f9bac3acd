package dev.tarn.storage;

import dev.tarn.spi.Execution;
import dev.tarn.storage.disk.DiskEntry;
import dev.tarn.storage.disk.FileTree;
import dev.tarn.store.local.LocalPaths;
import dev.tarn.store.local.LocalStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds data files as Spark does. Links are followed only where the path policy allows. */
public final class FileListing {
  private final PathPolicy policy;
  private final FileTree files;
  private final Execution execution;

  public FileListing(PathPolicy policy, Execution execution) {
    this.policy = policy;
    files = policy.files();
    this.execution = execution;
  }

  public static DataFile dataFile(DiskEntry entry) {
    try {
      var l = LocalPaths.location(entry.path());
      return LocalStore.INSTANCE
          .find(l)
          .map(e -> DataFile.of(LocalStore.INSTANCE, e))
          .orElse(new DataFile(LocalStore.INSTANCE, l, entry.size(), entry.modifiedNanos(), ""));
    } catch (java.io.IOException e) {
      throw new java.io.UncheckedIOException(e);
    }
  }

  /**
   * Returns whether a name marks something other than data. A partition column's name may start
   * with an underscore.
   */
  public static boolean isHidden(DiskEntry entry) {
    String name = entry.name();
    return name.startsWith(".")
        || name.endsWith("._COPYING_")
        || (name.startsWith("_") && !name.contains("="));
  }

  public Path realPath(Path path) {
    return files.realPath(path);
  }

  /** Returns the part of a location that comes before any pattern. */
  public Path fixedPart(Path location) {
    Path fixed = location;
    while (Glob.isPattern(fixed) && !files.exists(fixed)) {
      fixed = FileTree.parentOf(fixed);
    }
    return fixed;
  }

  /** Returns the file or folder at a location, or else those that it matches as a pattern. */
  public List<DiskEntry> matches(Path location) {
    Path fixed = fixedPart(location);
    if (fixed.equals(location)) {
      return files.find(location).stream().toList();
    }
    Map<Path, DiskEntry> found = new TreeMap<>();
    for (String alternative : Glob.alternatives(fixed.relativize(location).toString())) {
      List<DiskEntry> level = files.find(fixed).stream().toList();
      for (Path part : Path.of(alternative)) {
        level = level.stream().flatMap(folder -> matchesIn(folder.path(), part).stream()).toList();
      }
      level.forEach(entry -> found.put(entry.path().normalize(), entry));
    }
    return List.copyOf(found.values());
  }

  /** Returns the files and folders in a folder that are not hidden. */
  public List<DiskEntry> visible(Path folder) {
    execution.checkRunning();
    List<DiskEntry> entries =
        files.list(folder).stream()
            .filter(entry -> !isHidden(entry) && entry.kind() != DiskEntry.Kind.OTHER)
            .toList();
    entries.stream().filter(DiskEntry::isLink).forEach(link -> policy.check(link.path()));
    return entries;
  }

  /**
   * Returns the data files at any depth under a folder, which are looked for only as the stream is
   * read.
   */
  public Stream<DiskEntry> filesUnder(Path folder) {
    return visible(folder).stream()
        .filter(entry -> entry.isFile() || !entry.isLink() || !leadsBack(entry.path()))
        .flatMap(entry -> entry.isFile() ? Stream.of(entry) : filesUnder(entry.path()));
  }

  /** Returns the files that a location matches, and what is in the folders that it matches. */
  public List<DiskEntry> contents(Path location) {
    return matches(location).stream()
        .flatMap(match -> match.isFolder() ? visible(match.path()).stream() : Stream.of(match))
        .toList();
  }

  private boolean leadsBack(Path link) {
    Path target = files.realPath(link);
    for (Path above = link.getParent(); above != null; above = above.getParent()) {
      if (files.realPath(above).startsWith(target)) {
        return true;
      }
    }
    return false;
  }

  private List<DiskEntry> matchesIn(Path folder, Path part) {
    if (Glob.isPattern(part)) {
      Predicate<Path> filter = Glob.nameFilter(part.toString());
      return visible(folder).stream().filter(entry -> filter.test(entry.path())).toList();
    }
    Path path = folder.resolve(part).normalize();
    policy.check(path);
    return files.find(path).stream().toList();
  }
}
