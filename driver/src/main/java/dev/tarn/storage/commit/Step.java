package dev.tarn.storage.commit;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;
import java.util.List;

/**
 * One change to the file system. Undoing a step is safe whether or not it was applied, and any
 * number of times. Steps are undone after their staging folders have been {@link
 * StagingFolders#fenced fenced}.
 */
sealed interface Step {
  void apply(FileTree files);

  void undo(FileTree files);

  /** Returns the paths whose names the step adds to or removes from their folders. */
  List<Path> paths();

  /** Makes a folder. */
  record MakeFolder(Path folder) implements Step {
    @Override
    public void apply(FileTree files) {
      if (files.exists(folder)) {
        requireOwnName(files, folder);
      }
      files.createFolder(folder);
    }

    @Override
    public void undo(FileTree files) {
      files.deleteIfEmpty(folder);
    }

    @Override
    public List<Path> paths() {
      return List.of(folder);
    }
  }

  /** Removes a folder if the steps before have left it empty. */
  record RemoveEmptyFolder(Path folder) implements Step {
    @Override
    public void apply(FileTree files) {
      files.deleteIfEmpty(folder);
    }

    @Override
    public void undo(FileTree files) {
      files.createFolders(folder);
    }

    @Override
    public List<Path> paths() {
      return List.of(folder);
    }
  }

  /**
   * Publishes a new file, under a name that no other file has had.
   *
   * @param staged where it was written
   * @param ready the same, or a place on the target's file system
   */
  record Place(Path staged, Path ready, Path target) implements Step {
    @Override
    public void apply(FileTree files) {
      if (!staged.equals(ready)) {
        files.copy(staged, ready);
        files.sync(ready);
      }
      files.move(ready, target);
    }

    @Override
    public void undo(FileTree files) {
      if (files.exists(target)) {
        files.deleteFile(target);
      }
    }

    @Override
    public List<Path> paths() {
      return List.of(target);
    }
  }

  /** Moves a file or a folder into a staging folder, to be deleted with it. */
  record Retire(Path path, Path aside) implements Step {
    @Override
    public void apply(FileTree files) {
      if (files.exists(path)) {
        files.move(path, aside);
      }
    }

    @Override
    public void undo(FileTree files) {
      restore(files, StagingFolders.fencedEntry(aside), path);
    }

    @Override
    public List<Path> paths() {
      return List.of(path, aside);
    }
  }

  /** Renames a folder, by way of a staging folder so that the rename can be fenced. */
  record Relocate(Path from, Path aside, Path to) implements Step {
    @Override
    public void apply(FileTree files) {
      files.move(from, aside);
      files.move(aside, to);
    }

    @Override
    public void undo(FileTree files) {
      Path halfway = StagingFolders.fencedEntry(aside);
      if (files.exists(halfway)) {
        restore(files, halfway, from);
      } else if (files.list(from).isEmpty()) {
        restore(files, to, from);
      }
    }

    @Override
    public List<Path> paths() {
      return List.of(from, to);
    }
  }

  private static void restore(FileTree files, Path kept, Path place) {
    if (!files.exists(kept)) {
      return;
    }
    files.deleteIfEmpty(place);
    if (files.exists(place)) {
      throw Condition.STORAGE_FAILURE.error(
          "An unfinished statement set "
              + Quoting.name(place.toString())
              + " aside as "
              + Quoting.name(kept.toString())
              + ", and something else has taken its place. Move one of the two away.");
    }
    files.createFolders(FileTree.parentOf(place));
    files.move(kept, place);
  }

  /** Refuses a folder that exists only because the file system ignores letter case. */
  static void requireOwnName(FileTree files, Path folder) {
    String wanted = String.valueOf(folder.getFileName());
    String found = String.valueOf(files.realPath(folder).getFileName());
    if (!found.equals(wanted) && found.equalsIgnoreCase(wanted) && !files.isLink(folder)) {
      throw Condition.LOCATION_ALREADY_EXISTS.error(
          "This file system cannot tell "
              + Quoting.name(folder.toString())
              + " from "
              + Quoting.name(found)
              + ". Use names and values that differ by more than letter case.");
    }
  }
}
