package dev.tarn.store;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.io.IOUtils;

/** A {@link Disk} whose failures are worded for users, with the work on whole trees added. */
public final class FileTree {
  private final Disk disk;

  public FileTree(Disk disk) {
    this.disk = disk;
  }

  public Optional<Entry> find(Location location) {
    return get("read", location, () -> disk.find(location));
  }

  public DataFile dataFile(Entry entry) {
    return DataFile.of(disk, entry);
  }

  public boolean exists(Location location) {
    return find(location).isPresent();
  }

  public boolean isFolder(Location location) {
    return get("read", location, () -> disk.isFolder(location));
  }

  /** Returns whether this process may list a folder. */
  public boolean isReadable(Location folder) {
    try {
      disk.list(folder);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  public boolean isLink(Location location) {
    return find(location).filter(Entry::isLink).isPresent();
  }

  public List<Entry> list(Location folder) {
    return get("list", folder, () -> disk.list(folder));
  }

  public List<Entry> list(Location folder, String firstName, Predicate<String> names) {
    return get("list", folder, () -> disk.list(folder, firstName, names));
  }

  /** Returns the store that holds a location. */
  public FileStore storeOf(Location location) {
    return disk;
  }

  public Location real(Location location) {
    return get("resolve", location, () -> disk.real(location));
  }

  public boolean sameVolume(Location left, Location right) {
    return get("read", left, () -> disk.sameVolume(left, right));
  }

  /** Returns the location itself if it is a folder, or else its nearest ancestor that is one. */
  public Location nearestFolder(Location location) {
    return location.isTop() || isFolder(location) ? location : nearestFolder(location.parent());
  }

  /** Returns all of a small file of UTF-8. */
  public String readText(Location file) {
    return new String(readBytes(file), StandardCharsets.UTF_8);
  }

  public byte[] readBytes(Location file) {
    return get(
        "read",
        file,
        () -> {
          try (InputStream content = Channels.newInputStream(disk.open(file))) {
            return content.readAllBytes();
          }
        });
  }

  public byte[] readBytes(Location file, long start, int length) {
    return get(
        "read",
        file,
        () -> {
          try (SeekableByteChannel channel = disk.open(file)) {
            return IOUtils.toByteArray(Channels.newInputStream(channel.position(start)), length);
          }
        });
  }

  public void writeText(Location file, String text) {
    writeBytes(file, text.getBytes(StandardCharsets.UTF_8));
  }

  public void writeBytes(Location file, byte[] bytes) {
    run(
        "write",
        file,
        () -> {
          try (OutputStream out = disk.create(file)) {
            out.write(bytes);
          }
        });
  }

  /** Gives a whole file a second name, and returns false if that name is taken. */
  public boolean publish(Location file, Location name) {
    return get(
        "create",
        name,
        () -> {
          try {
            disk.publish(file, name);
            return true;
          } catch (FileAlreadyExistsException e) {
            return false;
          }
        });
  }

  public void createFolder(Location folder) {
    run("create", folder, () -> disk.createFolder(folder));
  }

  public void createFolders(Location folder) {
    if (!folder.isTop() && !isFolder(folder)) {
      createFolders(folder.parent());
      createFolder(folder);
    }
  }

  public void move(Location from, Location to) {
    run("move " + from.quoted() + " to", to, () -> disk.move(from, to));
  }

  /** Copies a file's content, and not its permissions, to a new file. */
  public void copy(Location from, Location to) {
    run(
        "copy",
        from,
        () -> {
          try (InputStream content = Channels.newInputStream(disk.open(from));
              OutputStream copy = disk.create(to)) {
            content.transferTo(copy);
          }
        });
  }

  public void link(Location link, Location target) {
    run("create", link, () -> disk.link(link, target));
  }

  public void sync(Location location) {
    run("write", location, () -> disk.sync(location));
  }

  public void deleteFile(Location file) {
    run("remove", file, () -> disk.delete(file));
  }

  /** Removes a folder that holds nothing. A link to one stays. */
  public void deleteIfEmpty(Location folder) {
    if (find(folder).filter(FileTree::isTree).isPresent() && list(folder).isEmpty()) {
      deleteFile(folder);
    }
  }

  /** Removes a location with all that is under it. A link is removed, and never followed. */
  public void deleteTree(Location location) {
    find(location).ifPresent(this::deleteTree);
  }

  /** Throws if {@link #deleteTree} would meet a folder that this process may not empty. */
  public void requireRemovable(Location location) {
    find(location).ifPresent(this::requireRemovable);
  }

  Disk disk() {
    return disk;
  }

  private void deleteTree(Entry entry) {
    if (isTree(entry)) {
      list(entry.location()).forEach(this::deleteTree);
    }
    deleteFile(entry.location());
  }

  private void requireRemovable(Entry entry) {
    List<Entry> children = isTree(entry) ? list(entry.location()) : List.of();
    if (!children.isEmpty() && !disk.isWritable(entry.location())) {
      throw failure("empty", entry.location(), new AccessDeniedException(entry.name()));
    }
    children.forEach(this::requireRemovable);
  }

  private static boolean isTree(Entry entry) {
    return entry.isFolder() && !entry.isLink();
  }

  private interface Query<T> {
    T run() throws IOException;
  }

  private interface Action {
    void run() throws IOException;
  }

  private static <T> T get(String verb, Location location, Query<T> query) {
    try {
      return query.run();
    } catch (IOException e) {
      throw failure(verb, location, e);
    }
  }

  private static void run(String verb, Location location, Action action) {
    try {
      action.run();
    } catch (IOException e) {
      throw failure(verb, location, e);
    }
  }

  private static TarnException failure(String verb, Location location, IOException error) {
    if (error instanceof ClosedByInterruptException) {
      return Condition.QUERY_CANCELED.error(
          "The thread was interrupted while it worked on files.", error);
    }
    return Condition.STORAGE_FAILURE.error(
        "Cannot "
            + verb
            + " "
            + location.quoted()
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
