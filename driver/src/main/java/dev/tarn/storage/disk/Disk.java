package dev.tarn.storage.disk;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The few things that Tarn asks of a file system. */
public interface Disk {
  /** Returns what is at a path, if anything is. */
  Optional<DiskEntry> find(Path path) throws IOException;

  /** Returns a folder's entries in the order of their names, or none if it is not a folder. */
  List<DiskEntry> list(Path folder) throws IOException;

  /** Returns the path with its links resolved, as far as it exists. */
  Path realPath(Path path) throws IOException;

  /** Returns whether two folders are on one file system. */
  boolean sameVolume(Path left, Path right) throws IOException;

  /** Makes a folder whose parent exists, unless it is there. */
  void createFolder(Path folder) throws IOException;

  /** Renames in one step. A link is moved, not its target. */
  void move(Path from, Path to) throws IOException;

  /** Copies a file's content to a new file. */
  void copy(Path from, Path to) throws IOException;

  /** Makes a symbolic link. */
  void link(Path link, Path target) throws IOException;

  /** Removes a file, a link or an empty folder, if it is there. */
  void delete(Path path) throws IOException;

  /** Returns once a file's content, or a folder's list of names, would survive a power failure. */
  void sync(Path path) throws IOException;
}
