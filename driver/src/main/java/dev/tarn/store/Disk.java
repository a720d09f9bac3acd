package dev.tarn.store;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;

/** A store with real folders, links and renames. */
public interface Disk extends FileStore {
  /** Returns whether two folders are on one file system, so that a rename can join them. */
  boolean sameVolume(Location left, Location right) throws IOException;

  /** Returns whether this process may add and remove a folder's entries. */
  boolean isWritable(Location folder);

  /** Makes a folder whose parent exists, unless it is there. */
  void createFolder(Location folder) throws IOException;

  /** Renames in one step. A link is moved, not its target. */
  void move(Location from, Location to) throws IOException;

  /**
   * Gives a whole file a second name, in one step that only one of any rivals can take.
   *
   * @throws FileAlreadyExistsException if the name is taken
   */
  void publish(Location file, Location name) throws IOException;

  /** Makes a symbolic link. */
  void link(Location link, Location target) throws IOException;

  /** Opens a file that has not been published, to change it in place. */
  SeekableByteChannel edit(Location file) throws IOException;

  /** Returns once a file's content, or a folder's list of names, would survive a power failure. */
  void sync(Location location) throws IOException;

  /** Returns the name by which native code on this machine opens a file. */
  String nativeName(Location file);
}
