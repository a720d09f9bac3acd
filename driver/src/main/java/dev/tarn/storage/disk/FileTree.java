package dev.tarn.storage.disk;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A {@link Disk} whose failures are worded for users, with the work on whole trees added. */
public final class FileTree {
  private final Disk disk;

  public FileTree(Disk disk) {
    this.disk = disk;
  }

  public Optional<DiskEntry> find(Path path) {
    return get("read", path, () -> disk.find(path));
  }

  public boolean exists(Path path) {
    return find(path).isPresent();
  }

  public boolean isFolder(Path path) {
    return find(path).filter(DiskEntry::isFolder).isPresent();
  }

  public boolean isLink(Path path) {
    return find(path).filter(DiskEntry::isLink).isPresent();
  }

  public List<DiskEntry> list(Path folder) {
    return get("list", folder, () -> disk.list(folder));
  }

  public Path realPath(Path path) {
    return get("resolve", path, () -> disk.realPath(path));
  }

  public boolean sameVolume(Path left, Path right) {
    return get("read", left, () -> disk.sameVolume(left, right));
  }

  /** Returns the path itself if it is a folder, or else its nearest ancestor that is one. */
  public Path nearestFolder(Path path) {
    Path parent = path.getParent();
    return parent == null || isFolder(path) ? path : nearestFolder(parent);
  }

  public void createFolder(Path folder) {
    run("create", folder, () -> disk.createFolder(folder));
  }

  public void createFolders(Path folder) {
    if (!isFolder(folder)) {
      createFolders(parentOf(folder));
      createFolder(folder);
    }
  }

  public void move(Path from, Path to) {
    run("move " + Quoting.name(from.toString()) + " to", to, () -> disk.move(from, to));
  }

  public void copy(Path from, Path to) {
    run("copy", from, () -> disk.copy(from, to));
  }

  public void link(Path link, Path target) {
    run("create", link, () -> disk.link(link, target));
  }

  public void sync(Path path) {
    run("write", path, () -> disk.sync(path));
  }

  public void deleteFile(Path file) {
    run("remove", file, () -> disk.delete(file));
  }

  /** Removes a folder that holds nothing. A link to one stays. */
  public void deleteIfEmpty(Path folder) {
    if (find(folder).filter(entry -> entry.isFolder() && !entry.isLink()).isPresent()
        && list(folder).isEmpty()) {
      deleteFile(folder);
    }
  }

  /** Removes a path with all that is under it. A link is removed, and never followed. */
  public void deleteTree(Path path) {
    find(path).ifPresent(this::deleteTree);
  }

  private void deleteTree(DiskEntry entry) {
    if (entry.isFolder() && !entry.isLink()) {
      list(entry.path()).forEach(this::deleteTree);
    }
    deleteFile(entry.path());
  }

  /** Returns the parent of a path, or the path itself at the top of the file system. */
  public static Path parentOf(Path path) {
    return Objects.requireNonNullElse(path.getParent(), path);
  }

  private interface Query<T> {
    T run() throws IOException;
  }

  private interface Action {
    void run() throws IOException;
  }

  private static <T> T get(String verb, Path path, Query<T> query) {
    try {
      return query.run();
    } catch (IOException e) {
      throw failure(verb, path, e);
    }
  }

  private static void run(String verb, Path path, Action action) {
    try {
      action.run();
    } catch (IOException e) {
      throw failure(verb, path, e);
    }
  }

  private static TarnException failure(String verb, Path path, IOException error) {
    if (error instanceof ClosedByInterruptException) {
      return Condition.QUERY_CANCELED.error(
          "The thread was interrupted while it wrote files.", error);
    }
    return Condition.STORAGE_FAILURE.error(
        "Cannot "
            + verb
            + " "
            + Quoting.name(path.toString())
            + ": "
            + reason(error)
            + ". Put that right and try again.",
        error);
  }

  private static String reason(IOException error) {
    if (error instanceof AccessDeniedException) {
      return "permission is denied";
    } else if (error instanceof NoSuchFileException) {
      return "a file or folder is missing";
    } else if (error instanceof FileAlreadyExistsException
        || error instanceof DirectoryNotEmptyException) {
      return "a file is in the way";
    }
    String reason =
        error instanceof FileSystemException named ? named.getReason() : error.getMessage();
    return reason == null ? "the disk reported an error" : reason;
  }
}
