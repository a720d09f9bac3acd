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
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.io.IOUtils;

/**
 * The disk and the buckets, with failures worded for users, and with the work on whole trees added.
 */
public final class FileTree {
  private final Disk disk;

  private final BucketView buckets;

  public FileTree(Disk disk) {
    this(disk, BucketView.NONE);
  }

  public FileTree(Disk disk, BucketView buckets) {
    this.disk = disk;
    this.buckets = buckets;
  }

  /** Returns a view that asks a bucket each question only once. */
  public FileTree remembering() {
    return new FileTree(disk, buckets.remembering());
  }

  /** Returns a view through which several connections may read the table at a location. */
  public FileTree sharedFor(Location table) {
    return new FileTree(disk, buckets.fixed(!table.isLocal()));
  }

  /** Returns a value that is equal for trees that show the same files. */
  public Object reach() {
    return List.of(disk, buckets.reach());
  }

  public Optional<Entry> find(Location location) {
    return get(
        "read", location, () -> location.isLocal() ? disk.find(location) : buckets.find(location));
  }

  public DataFile dataFile(Entry entry) {
    return DataFile.of(storeOf(entry.location()), entry);
  }

  public boolean exists(Location location) {
    return find(location).isPresent();
  }

  public boolean isFolder(Location location) {
    return get(
        "read",
        location,
        () -> location.isLocal() ? disk.isFolder(location) : buckets.isFolder(location));
  }

  /** Does the same, but takes a place where the user may not look for no folder, as a disk does. */
  public boolean isKnownFolder(Location location) {
    try {
      return isFolder(location);
    } catch (TarnException e) {
      if (StoreException.isDenial(e)) {
        return false;
      }
      throw e;
    }
  }

  /** Returns whether this process may list a folder. */
  public boolean isReadable(Location folder) {
    try {
      list(folder);
      return true;
    } catch (TarnException e) {
      if (folder.isLocal() || StoreException.isDenial(e)) {
        return false;
      }
      throw e;
    }
  }

  public boolean isLink(Location location) {
    return location.isLocal() && find(location).filter(Entry::isLink).isPresent();
  }

  public List<Entry> list(Location folder) {
    return get("list", folder, () -> folder.isLocal() ? disk.list(folder) : buckets.list(folder));
  }

  public List<Entry> list(Location folder, String firstName, Predicate<String> names) {
    return get(
        "list",
        folder,
        () ->
            folder.isLocal()
                ? disk.list(folder, firstName, names)
                : buckets.list(folder, firstName, names));
  }

  /** Returns the store that holds a location. */
  public FileStore storeOf(Location location) {
    return location.isLocal() ? disk : buckets.storeOf(location);
  }

  /** Returns whether the catalog marks a key, which is then about to be deleted. */
  public boolean isMarked(Location object) {
    return buckets.isMarked(object);
  }

  public Location real(Location location) {
    return location.isLocal() ? get("resolve", location, () -> disk.real(location)) : location;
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
    return get("read", file, () -> storeOf(file).readAll(file));
  }

  public byte[] readBytes(Location file, long start, int length) {
    return get(
        "read",
        file,
        () -> {
          try (SeekableByteChannel channel = storeOf(file).open(file)) {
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
            if (name.isLocal()) {
              disk.publish(file, name);
            } else {
              buckets.storeOf(name).publish(source(file), name);
            }
            return true;
          } catch (FileAlreadyExistsException e) {
            return false;
          }
        });
  }

  /** Puts a staged file in the place of another, in one step. */
  public void replace(Location staged, Location name) {
    if (name.isLocal()) {
      move(staged, name);
    } else {
      run("write", name, () -> buckets.storeOf(name).replace(source(staged), name));
    }
  }

  /** Sends a file to a bucket, and returns the action that makes it an object there. */
  public Runnable upload(Location file, Location target) {
    ObjectStore.Upload upload =
        get("write", target, () -> buckets.storeOf(target).upload(source(file), target));
    return () -> run("write", target, upload::complete);
  }

  /** Aborts the uploads to marked keys, so that no writer can complete one. */
  public void abortUploads(Marks marks) {
    marks
        .buckets()
        .forEach(
            top ->
                run(
                    "write to",
                    top,
                    () -> buckets.storeOf(top).abortUploads(marks.within(top).uploads())));
  }

  public void delete(Marks marks) {
    marks
        .buckets()
        .forEach(
            top ->
                run(
                    "remove objects from",
                    top,
                    () -> buckets.storeOf(top).delete(marks.within(top))));
  }

  public boolean hasOwnEndpoint(Location bucket) {
    return buckets.storeOf(bucket).hasOwnEndpoint();
  }

  public void createFolder(Location folder) {
    if (folder.isLocal()) {
      run("create", folder, () -> disk.createFolder(folder));
    } else {
      run("create", folder, () -> buckets.storeOf(folder).createFolder(folder));
    }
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
  public void copy(DataFile from, Location to) {
    run(
        "copy",
        from.location(),
        () -> {
          try (InputStream content = Channels.newInputStream(from.open());
              OutputStream copy = disk.create(to)) {
            content.transferTo(copy);
          }
        });
  }

  public void copy(Location from, Location to) {
    copy(get("copy", from, () -> source(from)), to);
  }

  public void link(Location link, Location target) {
    run("create", link, () -> disk.link(link, target));
  }

  /** An object is durable as soon as it is there. */
  public void sync(Location location) {
    if (location.isLocal()) {
      run("write", location, () -> disk.sync(location));
    }
  }

  public void deleteFile(Location file) {
    run("remove", file, () -> storeOf(file).delete(file));
  }

  /** Removes a folder that holds nothing. A link to one stays. */
  public void deleteIfEmpty(Location folder) {
    if (find(folder).filter(FileTree::isTree).isPresent() && list(folder).isEmpty()) {
      if (folder.isLocal()) {
        deleteFile(folder);
      } else {
        delete(new Marks(Map.of(), Set.of(folder)));
      }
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

  private DataFile source(Location file) throws IOException {
    return dataFile(find(file).orElseThrow(() -> new NoSuchFileException(file.toString())));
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
