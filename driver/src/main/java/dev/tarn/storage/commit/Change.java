package dev.tarn.storage.commit;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.metastore.Transaction;
import dev.tarn.storage.disk.DiskEntry;
import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The plan of one operation. Its methods change nothing yet; they answer as if the steps so far had
 * been applied.
 *
 * <p>A {@code home} is an existing folder in which a staging folder may be made. Paths that a
 * rename cannot reach from it get a staging folder beside them.
 */
public final class Change {
  private final Transaction catalog;
  private final Claims others;
  private final FileTree files;
  private final String operationId;
  private final Set<Path> claims = new LinkedHashSet<>();
  private final Set<Path> stagingFolders;
  private final List<Step> steps = new ArrayList<>();
  private final Set<Path> removed = new HashSet<>();
  private final Map<Path, Set<Path>> addedByFolder = new HashMap<>();
  private final Map<Path, Path> stagingByFolder = new HashMap<>();

  Change(
      Transaction catalog,
      Claims others,
      FileTree files,
      String operationId,
      Set<Path> stagingSoFar) {
    stagingFolders = new LinkedHashSet<>(stagingSoFar);
    this.catalog = catalog;
    this.others = others;
    this.files = files;
    this.operationId = operationId;
  }

  /** Returns the catalog, to be read. The action that the plan returns changes it. */
  public Transaction catalog() {
    return catalog;
  }

  /**
   * Takes a path, and all under it, for this operation alone. Call it before looking at the path.
   */
  public void claim(Path path) {
    if (!anyAtOrAbove(path, claims)) {
      others.requireSettled(path);
      claims.add(path);
      claims.add(files.realPath(path));
    }
  }

  public boolean exists(Path path) {
    return isAdded(path) || (!anyAtOrAbove(path, removed) && files.exists(path));
  }

  public boolean isLink(Path path) {
    return !anyAtOrAbove(path, removed) && files.isLink(path);
  }

  /** Returns what a folder holds, apart from staging folders. */
  public List<Path> children(Path folder) {
    List<Path> children = new ArrayList<>(addedByFolder.getOrDefault(folder, Set.of()));
    if (!anyAtOrAbove(folder, removed)) {
      files.list(folder).stream()
          .map(DiskEntry::path)
          .filter(child -> !removed.contains(child) && !StagingFolders.isStaging(child))
          .forEach(children::add);
    }
    return children;
  }

  /** Makes a folder and any of its ancestors that are missing. */
  public void makeFolder(Path folder) {
    if (!exists(folder)) {
      makeFolder(FileTree.parentOf(folder));
      steps.add(new Step.MakeFolder(folder));
      add(folder);
    } else if (!isAdded(folder) && !files.isFolder(folder)) {
      throw Condition.INVALID_OPERATION.error(
          "The location "
              + Quoting.name(folder.toString())
              + " is not a folder, so nothing can be written in it. Use a folder.");
    }
  }

  /**
   * Refuses a path under {@code top} that exists only because the file system ignores letter case.
   */
  public void requireOwnName(Path path, Path top) {
    for (Path folder = path;
        folder.startsWith(top) && !folder.equals(top);
        folder = FileTree.parentOf(folder)) {
      if (!isAdded(folder) && exists(folder)) {
        Step.requireOwnName(files, folder);
      }
    }
  }

  /** Publishes a staged file, under its own name, in a folder. */
  public void place(Path staged, Path folder, Path home) {
    makeFolder(folder);
    Path target = folder.resolve(String.valueOf(staged.getFileName()));
    Path staging = stagingFor(folder, home);
    steps.add(
        new Step.Place(staged, staged.startsWith(staging) ? staged : slotIn(staging), target));
    add(target);
  }

  /** Deletes a file, a link or a whole folder, once the operation has committed. */
  public void retire(Path path, Path home) {
    if (exists(path)) {
      steps.add(new Step.Retire(path, slotIn(stagingFor(FileTree.parentOf(path), home))));
      remove(path);
    }
  }

  /** Renames a folder to a path that is free or an empty folder. */
  public void relocate(Path from, Path to, Path home) {
    if (!exists(from)) {
      makeFolder(to);
      return;
    }
    // Undoing must never mistake an empty folder that was there for the one that moved.
    files.deleteIfEmpty(to);
    makeFolder(FileTree.parentOf(to));
    steps.add(new Step.Relocate(from, slotIn(stagingFor(FileTree.parentOf(from), home)), to));
    remove(from);
    add(to);
  }

  /** Removes a folder if the earlier steps leave it empty. */
  public void removeIfEmpty(Path folder) {
    if (exists(folder)) {
      steps.add(new Step.RemoveEmptyFolder(folder));
    }
  }

  List<Step> steps() {
    return steps;
  }

  Set<Path> claims() {
    return claims;
  }

  Set<Path> stagingFolders() {
    return stagingFolders;
  }

  private Path stagingFor(Path folder, Path home) {
    return stagingByFolder.computeIfAbsent(
        folder,
        absent -> {
          Path standing = folder;
          while (isAdded(standing)) {
            standing = FileTree.parentOf(standing);
          }
          boolean reachable =
              files.realPath(standing).startsWith(files.realPath(home))
                  && files.sameVolume(standing, home);
          Path staging = StagingFolders.in(reachable ? home : standing, operationId);
          stagingFolders.add(staging);
          return staging;
        });
  }

  private Path slotIn(Path staging) {
    return staging.resolve("step-" + steps.size());
  }

  private boolean isAdded(Path path) {
    return addedByFolder.getOrDefault(FileTree.parentOf(path), Set.of()).contains(path);
  }

  private void add(Path path) {
    addedByFolder
        .computeIfAbsent(FileTree.parentOf(path), folder -> new LinkedHashSet<>())
        .add(path);
  }

  private void remove(Path path) {
    if (stagingFolders.stream().anyMatch(staging -> staging.startsWith(path))) {
      throw Condition.INVALID_OPERATION.error(
          "One statement cannot both write into "
              + Quoting.name(path.toString())
              + " and replace the folder above it. Split the statement.");
    }
    removed.add(path);
    addedByFolder.getOrDefault(FileTree.parentOf(path), new HashSet<>()).remove(path);
    if (addedByFolder.containsKey(path)) {
      addedByFolder.keySet().removeIf(folder -> folder.startsWith(path));
    }
  }

  static boolean anyAtOrAbove(Path path, Set<Path> paths) {
    for (Path above = path; above != null; above = above.getParent()) {
      if (paths.contains(above)) {
        return true;
      }
    }
    return false;
  }
}
