package dev.tarn.storage;

import dev.tarn.storage.commit.FileOperation;
import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;

/**
 * Folders in the warehouse for files that are never published. They go when this is closed, or with
 * the recovery that follows the death of its process.
 */
public final class Scratch implements AutoCloseable {
  private final FileOperation operation;
  private final FileTree files;
  private final Path home;

  Scratch(FileOperation operation, FileTree files, Path home) {
    this.operation = operation;
    this.files = files;
    this.home = home;
  }

  public synchronized Path newFolder() {
    return operation.newWorkFolder(home);
  }

  /** Makes a link to a file, and the folders above the link. */
  public void link(Path link, DataFile file) {
    files.createFolders(FileTree.parentOf(link));
    files.link(link, file.path());
  }

  /** Returns whether a file is still as it was listed. */
  public boolean isUnchanged(DataFile file) {
    return files
        .find(files.realPath(file.path()))
        .map(FileListing::dataFile)
        .filter(now -> now.size() == file.size() && now.modifiedNanos() == file.modifiedNanos())
        .isPresent();
  }

  public void discard(Path folder) {
    files.deleteTree(folder);
  }

  @Override
  public synchronized void close() {
    operation.close();
  }
}
