package dev.tarn.storage;

import dev.tarn.storage.journal.FileOperation;
import dev.tarn.store.DataFile;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import dev.tarn.store.WorkFolder;

/**
 * Folders in the warehouse for files that are never published. They go when this is closed, or with
 * the recovery that follows the death of its process.
 */
public final class Scratch implements AutoCloseable {
  private final FileOperation operation;
  private final FileTree files;
  private final Location home;

  Scratch(FileOperation operation, FileTree files, Location home) {
    this.operation = operation;
    this.files = files;
    this.home = home;
  }

  public synchronized WorkFolder newFolder() {
    return new WorkFolder(files, operation.newWorkFolder(home), operation.id());
  }

  /** Makes a link to a file, or a copy of an object, and the folders above it. */
  public void link(Location link, DataFile file) {
    files.createFolders(link.parent());
    if (file.isLocal()) {
      files.link(link, file.location());
    } else {
      files.copy(file, link);
    }
  }

  @Override
  public synchronized void close() {
    operation.close();
  }
}
