package dev.tarn.store.local;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tarn.store.Disk;
import dev.tarn.store.Entry;
import dev.tarn.store.Location;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The store of {@code file:} locations. */
public final class LocalStore implements Disk {
  public static final LocalStore INSTANCE = new LocalStore(FileSystems.getDefault());

  private static final String ATTRIBUTES =
      "isRegularFile,isDirectory,isSymbolicLink,isOther,size,lastModifiedTime,fileKey,";

  private final FileSystem fileSystem;
  private final boolean isUnix;

  /** No program can set a file's change time back. Windows has only the time of creation. */
  private final String changeTime;

  private final String attributes;

  public LocalStore(FileSystem fileSystem) {
    this.fileSystem = fileSystem;
    isUnix = fileSystem.supportedFileAttributeViews().contains("unix");
    changeTime = isUnix ? "ctime" : "creationTime";
    attributes = (isUnix ? "unix:" : "") + ATTRIBUTES + changeTime;
  }

  @Override
  public Optional<Entry> find(Location location) throws IOException {
    return canExist(location) ? find(path(location), location) : Optional.empty();
  }

  @Override
  public boolean isFolder(Location location) {
    return canExist(location) && Files.isDirectory(path(location));
  }

  @Override
  public List<Entry> list(Location folder) throws IOException {
    return list(folder, "", name -> true);
  }

  @Override
  public List<Entry> list(Location folder, String firstName, Predicate<String> names)
      throws IOException {
    if (!canExist(folder)) {
      return List.of();
    }
    List<Entry> entries = new ArrayList<>();
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(path(folder))) {
      for (Path path : paths) {
        Location location = LocalPaths.location(path);
        if (location.name().compareTo(firstName) >= 0 && names.test(location.name())) {
          find(path, location).ifPresent(entries::add);
        }
      }
    } catch (NoSuchFileException | NotDirectoryException e) {
      return List.of();
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    entries.sort(Comparator.comparing(Entry::location));
    return entries;
  }

  @Override
  public Location real(Location location) throws IOException {
    if (!canExist(location)) {
      return real(location.parent()).child(location.name());
    }
    try {
      return LocalPaths.location(path(location).toRealPath());
    } catch (FileSystemException e) {
      return location.isTop() ? location : real(location.parent()).child(location.name());
    }
  }

  @Override
  public SeekableByteChannel open(Location file) throws IOException {
    return Files.newByteChannel(path(file));
  }

  @Override
  public OutputStream create(Location file) throws IOException {
    return Files.newOutputStream(path(file), CREATE_NEW, WRITE);
  }

  @Override
  public void delete(Location location) throws IOException {
    Files.deleteIfExists(path(location));
  }

  @Override
  public String nativeName(Location file) {
    return file.toString();
  }

  @Override
  public boolean sameVolume(Location left, Location right) throws IOException {
    return volume(path(left)).equals(volume(path(right)));
  }

  @Override
  public boolean isWritable(Location folder) {
    return Files.isWritable(path(folder));
  }

  @Override
  public void createFolder(Location folder) throws IOException {
    try {
      Files.createDirectory(path(folder));
    } catch (FileAlreadyExistsException e) {
      if (!isFolder(folder)) {
        throw e;
      }
    }
  }

  @Override
  public void move(Location from, Location to) throws IOException {
    Files.move(path(from), path(to), StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void publish(Location file, Location name) throws IOException {
    Files.createLink(path(name), path(file));
  }

  @Override
  public void link(Location link, Location target) throws IOException {
    Files.createSymbolicLink(path(link), path(target));
  }

  @Override
  public SeekableByteChannel edit(Location file) throws IOException {
    return Files.newByteChannel(path(file), READ, WRITE);
  }

  @Override
  public void sync(Location location) throws IOException {
    boolean isFolder = isFolder(location);
    if (isFolder && !isUnix) {
      // Windows opens no folder, and needs no sync of one.
      return;
    }
    try (FileChannel channel = FileChannel.open(path(location), isFolder ? READ : WRITE)) {
      channel.force(true);
    } catch (IOException e) {
      if (!isFolder || !(e instanceof AccessDeniedException || saysThatItCannotSync(e))) {
        throw e;
      }
    }
  }

  /**
   * Some network and container file systems reject a folder's sync with EINVAL. The JDK gives only
   * the error's text, in the locale's language, so it is compared with one that is known to be
   * that.
   */
  private static boolean saysThatItCannotSync(IOException failure) {
    String reason = String.valueOf(failure.getMessage());
    try (FileChannel cannotSync = FileChannel.open(Path.of("/dev/null"))) {
      cannotSync.force(true);
    } catch (IOException known) {
      if (reason.equals(known.getMessage())) {
        return true;
      }
    }
    return reason.startsWith("Invalid argument") || reason.contains("not supported");
  }

  private Optional<Entry> find(Path path, Location location) throws IOException {
    Attributes own;
    try {
      own = read(path, NOFOLLOW_LINKS);
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (FileSystemException e) {
      if (!location.isTop() && find(location.parent()).filter(Entry::isFolder).isEmpty()) {
        return Optional.empty();
      }
      throw e;
    }
    boolean isLink = own.is("isSymbolicLink") || (own.is("isDirectory") && own.is("isOther"));
    Attributes target = isLink && Files.exists(path) ? read(path) : own;
    return Optional.of(
        new Entry(
            location,
            target.is("isDirectory")
                ? Entry.Kind.FOLDER
                : target.is("isRegularFile") ? Entry.Kind.FILE : Entry.Kind.OTHER,
            isLink,
            (Long) target.get("size"),
            target.nanos("lastModifiedTime"),
            target.values.get("fileKey") + "@" + target.nanos(changeTime)));
  }

  /** On Windows, the JDK makes no path of a pattern. */
  private static boolean canExist(Location location) {
    return !location.isOnWindows()
        || (location.path().indexOf('*') < 0 && location.path().indexOf('?') < 0);
  }

  private Attributes read(Path path, LinkOption... options) throws IOException {
    return new Attributes(Files.readAttributes(path, attributes, options));
  }

  private Object volume(Path path) throws IOException {
    return isUnix ? Files.getAttribute(path, "unix:dev") : Files.getFileStore(path);
  }

  private Path path(Location location) {
    return LocalPaths.path(location, fileSystem);
  }

  /** The JDK gives a file's change time only by name. */
  private record Attributes(Map<String, Object> values) {
    Object get(String name) {
      return Objects.requireNonNull(values.get(name));
    }

    boolean is(String name) {
      return (Boolean) get(name);
    }

    long nanos(String name) {
      return ((FileTime) get(name)).to(TimeUnit.NANOSECONDS);
    }
  }
}
