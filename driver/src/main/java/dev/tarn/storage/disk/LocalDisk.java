package dev.tarn.storage.disk;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The file systems that this machine has mounted. */
public final class LocalDisk implements Disk {
  @Override
  public Optional<DiskEntry> find(Path path) throws IOException {
    BasicFileAttributes own;
    try {
      own = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (FileSystemException e) {
      Path parent = path.getParent();
      if (parent != null && !find(parent).filter(DiskEntry::isFolder).isPresent()) {
        return Optional.empty();
      }
      throw e;
    }
    boolean isLink = own.isSymbolicLink() || (own.isDirectory() && own.isOther());
    BasicFileAttributes target =
        isLink && Files.exists(path) ? Files.readAttributes(path, BasicFileAttributes.class) : own;
    DiskEntry.Kind kind =
        target.isDirectory()
            ? DiskEntry.Kind.FOLDER
            : target.isRegularFile() ? DiskEntry.Kind.FILE : DiskEntry.Kind.OTHER;
    return Optional.of(
        new DiskEntry(
            path, kind, isLink, target.size(), target.lastModifiedTime().to(TimeUnit.NANOSECONDS)));
  }

  @Override
  public List<DiskEntry> list(Path folder) throws IOException {
    List<DiskEntry> entries = new ArrayList<>();
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder)) {
      for (Path path : paths) {
        find(path).ifPresent(entries::add);
      }
    } catch (NoSuchFileException | NotDirectoryException e) {
      return List.of();
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    entries.sort(Comparator.comparing(DiskEntry::path));
    return entries;
  }

  @Override
  public Path realPath(Path path) throws IOException {
    Path parent = path.getParent();
    try {
      return path.toRealPath();
    } catch (FileSystemException e) {
      if (parent == null) {
        throw e;
      }
      return realPath(parent).resolve(parent.relativize(path));
    }
  }

  @Override
  public boolean sameVolume(Path left, Path right) throws IOException {
    if (left.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      return Files.getAttribute(left, "unix:dev").equals(Files.getAttribute(right, "unix:dev"));
    }
    return Files.getFileStore(left).equals(Files.getFileStore(right));
  }

  @Override
  public void createFolder(Path folder) throws IOException {
    try {
      Files.createDirectory(folder);
    } catch (FileAlreadyExistsException e) {
      if (!Files.isDirectory(folder)) {
        throw e;
      }
    }
  }

  @Override
  public void move(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void copy(Path from, Path to) throws IOException {
    // Files.copy would carry over the permissions of a read-only source.
    try (InputStream content = Files.newInputStream(from)) {
      Files.copy(content, to);
    }
  }

  @Override
  public void link(Path link, Path target) throws IOException {
    Files.createSymbolicLink(link, target);
  }

  @Override
  public void delete(Path path) throws IOException {
    Files.deleteIfExists(path);
  }

  @Override
  public void sync(Path path) throws IOException {
    boolean isFolder = Files.isDirectory(path);
    try (FileChannel channel =
        FileChannel.open(path, isFolder ? StandardOpenOption.READ : StandardOpenOption.WRITE)) {
      channel.force(true);
    } catch (AccessDeniedException e) {
      // Windows opens no folder, and needs no sync of one.
      if (!isFolder) {
        throw e;
      }
    }
  }
}
