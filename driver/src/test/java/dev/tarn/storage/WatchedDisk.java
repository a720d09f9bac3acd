package dev.tarn.storage;

import dev.tarn.storage.disk.Disk;
import dev.tarn.storage.disk.DiskEntry;
import dev.tarn.storage.disk.LocalDisk;
import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The real disk, with a hook before each change and each listing. */
final class WatchedDisk implements Disk {
  enum Call {
    LIST,
    CREATE_FOLDER,
    MOVE,
    COPY,
    DELETE,
    SYNC
  }

  interface Hook {
    void before(Call call, Path path) throws IOException;
  }

  private final Disk real = new LocalDisk();
  private volatile Hook hook = (call, path) -> {};

  private volatile boolean ignoresCase;

  void watch(Hook newHook) {
    hook = newHook;
  }

  /** Finds existing names whatever their letter case, as macOS and Windows do. */
  void ignoreCase() {
    ignoresCase = true;
  }

  void stopWatching() {
    watch((call, path) -> {});
  }

  @Override
  public Optional<DiskEntry> find(Path path) throws IOException {
    return real.find(actual(path));
  }

  @Override
  public Path realPath(Path path) throws IOException {
    return real.realPath(actual(path));
  }

  /** Folders named {@code volume} stand for other file systems. */
  @Override
  public boolean sameVolume(Path left, Path right) {
    return left.toString().contains("/volume") == right.toString().contains("/volume");
  }

  @Override
  public List<DiskEntry> list(Path folder) throws IOException {
    hook.before(Call.LIST, folder);
    return real.list(actual(folder));
  }

  @Override
  public void createFolder(Path folder) throws IOException {
    hook.before(Call.CREATE_FOLDER, folder);
    real.createFolder(actual(folder));
  }

  @Override
  public void move(Path from, Path to) throws IOException {
    hook.before(Call.MOVE, to);
    if (!sameVolume(from, to)) {
      throw new AtomicMoveNotSupportedException(
          from.toString(), to.toString(), "Invalid cross-device link");
    }
    real.move(actual(from), actual(to));
  }

  @Override
  public void copy(Path from, Path to) throws IOException {
    hook.before(Call.COPY, to);
    real.copy(from, to);
  }

  @Override
  public void link(Path link, Path target) throws IOException {
    real.link(link, target);
  }

  @Override
  public void delete(Path path) throws IOException {
    hook.before(Call.DELETE, path);
    real.delete(actual(path));
  }

  /** No test here cuts the power, so waiting for the disk would only slow them. */
  @Override
  public void sync(Path path) throws IOException {
    hook.before(Call.SYNC, path);
    if (real.find(actual(path)).isEmpty()) {
      throw new NoSuchFileException(path.toString());
    }
  }

  private Path actual(Path path) throws IOException {
    if (!ignoresCase || Files.exists(path) || path.getParent() == null) {
      return path;
    }
    Path parent = actual(path.getParent());
    String name = path.getFileName().toString();
    return real.list(parent).stream()
        .filter(entry -> entry.name().equalsIgnoreCase(name))
        .map(DiskEntry::path)
        .findFirst()
        .orElse(parent.resolve(name));
  }
}
