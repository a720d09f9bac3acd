package dev.tarn.storage.journal;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.Json;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import dev.tarn.store.StagingFolders;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One change to the file system. Undoing a step is safe whether or not it was applied, and any
 * number of times. Steps are undone after their staging folders have been {@link
 * StagingFolders#fenced fenced}.
 */
sealed interface Step {
  /** Returns the step's name in a stored journal. */
  String kind();

  List<Location> operands();

  void apply(FileTree files);

  void undo(FileTree files);

  /** Returns the entries that the step adds to or removes from their folders. */
  default List<Location> changed() {
    return operands();
  }

  static Step of(String kind, List<Location> operands) {
    return switch (kind) {
      case "makeFolder" -> new MakeFolder(operands.get(0));
      case "removeEmptyFolder" -> new RemoveEmptyFolder(operands.get(0));
      case "place" -> new Place(operands.get(0), operands.get(1), operands.get(2));
      case "retire" -> new Retire(operands.get(0), operands.get(1));
      case "relocate" -> new Relocate(operands.get(0), operands.get(1), operands.get(2));
      case "append" ->
          new Append(
              operands.get(0), operands.get(1), operands.size() > 2 ? operands.get(2) : null);
      default -> throw new Json.MalformedException("there is no step " + Quoting.name(kind));
    };
  }

  /** Makes a folder. */
  record MakeFolder(Location folder) implements Step {
    @Override
    public String kind() {
      return "makeFolder";
    }

    @Override
    public List<Location> operands() {
      return List.of(folder);
    }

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
  }

  /** Removes a folder if the steps before have left it empty. */
  record RemoveEmptyFolder(Location folder) implements Step {
    @Override
    public String kind() {
      return "removeEmptyFolder";
    }

    @Override
    public List<Location> operands() {
      return List.of(folder);
    }

    @Override
    public void apply(FileTree files) {
      files.deleteIfEmpty(folder);
    }

    @Override
    public void undo(FileTree files) {
      files.createFolders(folder);
    }
  }

  /**
   * Publishes a new file, under a name that no other file has had.
   *
   * @param staged where it was written
   * @param ready the same, or a place on the target's file system
   */
  record Place(Location staged, Location ready, Location target) implements Step {
    @Override
    public String kind() {
      return "place";
    }

    @Override
    public List<Location> operands() {
      return List.of(staged, ready, target);
    }

    @Override
    public List<Location> changed() {
      return List.of(target);
    }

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
  }

  /**
   * Adds an entry to a log that others share. If that succeeds, none of the operation's steps is
   * undone.
   */
  record Append(Location staged, Location target, @Nullable Location previous) implements Step {
    @Override
    public String kind() {
      return "append";
    }

    @Override
    public List<Location> operands() {
      return previous == null ? List.of(staged, target) : List.of(staged, target, previous);
    }

    @Override
    public List<Location> changed() {
      return List.of(target);
    }

    /** The operation makes the entry itself, once the steps before it are durable. */
    @Override
    public void apply(FileTree files) {}

    @Override
    public void undo(FileTree files) {}

    /** In doubt it has, as when the log has since been cleaned past the entry. */
    boolean mayHaveSucceeded(FileTree files) {
      Location kept = StagingFolders.fencedEntry(staged);
      if (!files.exists(kept)) {
        return true;
      } else if (!target.isLocal()
          && !files.exists(target)
          && (previous == null || files.exists(previous))) {
        // Nothing can fence a request that is on its way, so the entry is sent again.
        files.publish(kept, target);
      }
      return files.exists(target)
          ? Arrays.equals(files.readBytes(kept), files.readBytes(target))
          : previous != null && !files.exists(previous);
    }
  }

  /** Moves a file or a folder into a staging folder, to be deleted with it. */
  record Retire(Location entry, Location aside) implements Step {
    @Override
    public String kind() {
      return "retire";
    }

    @Override
    public List<Location> operands() {
      return List.of(entry, aside);
    }

    @Override
    public void apply(FileTree files) {
      if (files.exists(entry)) {
        files.move(entry, aside);
      }
    }

    @Override
    public void undo(FileTree files) {
      restore(files, StagingFolders.fencedEntry(aside), entry);
    }
  }

  /** Renames a folder, and back, by way of a staging folder so that the rename can be fenced. */
  record Relocate(Location from, Location aside, Location to) implements Step {
    @Override
    public String kind() {
      return "relocate";
    }

    @Override
    public List<Location> operands() {
      return List.of(from, aside, to);
    }

    @Override
    public List<Location> changed() {
      return List.of(from, to);
    }

    @Override
    public void apply(FileTree files) {
      files.move(from, aside);
      files.move(aside, to);
    }

    @Override
    public void undo(FileTree files) {
      Location halfway = StagingFolders.fencedEntry(aside);
      if (!files.exists(halfway) && files.exists(to) && files.list(from).isEmpty()) {
        files.move(to, halfway);
      }
      restore(files, halfway, from);
    }
  }

  private static void restore(FileTree files, Location kept, Location place) {
    if (!files.exists(kept)) {
      return;
    }
    files.deleteIfEmpty(place);
    if (files.exists(place)) {
      throw Condition.STORAGE_FAILURE.error(
          "An unfinished statement set "
              + place.quoted()
              + " aside as "
              + kept.quoted()
              + ", and something else has taken its place. Move one of the two away.");
    }
    files.createFolders(place.parent());
    files.move(kept, place);
  }

  /** Refuses a folder that exists only because the file system ignores letter case. */
  static void requireOwnName(FileTree files, Location folder) {
    String found = files.real(folder).name();
    if (!found.equals(folder.name())
        && found.equalsIgnoreCase(folder.name())
        && !files.isLink(folder)) {
      throw Condition.LOCATION_ALREADY_EXISTS.error(
          "This file system cannot tell "
              + folder.quoted()
              + " from "
              + Quoting.name(found)
              + ". Use names and values that differ by more than letter case.");
    }
  }
}
