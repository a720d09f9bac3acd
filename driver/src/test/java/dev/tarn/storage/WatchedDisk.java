package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.store.Disk;
import dev.tarn.store.Entry;
import dev.tarn.store.Location;
import dev.tarn.store.local.LocalPaths;
import dev.tarn.store.local.LocalStore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The real disk, with a hook before each change and each listing. It fails any call that is made
 * inside a catalog transaction.
 */
final class WatchedDisk implements Disk {
  enum Call {
    LIST,
    CREATE_FOLDER,
    MOVE,
    CREATE,
    DELETE,
    SYNC
  }

  interface Hook {
    void before(Call call, Path path) throws IOException;
  }

  private volatile Hook hook = (call, path) -> {};
  private volatile boolean ignoresCase;
  private volatile Predicate<Location> isReadOnly = folder -> false;

  void watch(Hook newHook) {
    hook = newHook;
  }

  /** Finds existing names whatever their letter case, as macOS and Windows do. */
  void ignoreCase() {
    ignoresCase = true;
  }

  /** Permissions do not bind root, under whom tests may run. */
  void makeReadOnly(Predicate<Location> folders) {
    isReadOnly = folders;
  }

  void stopWatching() {
    watch((call, path) -> {});
  }

  @Override
  public Optional<Entry> find(Location location) throws IOException {
    return real().find(actual(location));
  }

  @Override
  public boolean isFolder(Location location) throws IOException {
    return real().isFolder(actual(location));
  }

  @Override
  public Location real(Location location) throws IOException {
    return real().real(actual(location));
  }

  /** Folders named {@code volume} stand for other file systems. */
  @Override
  public boolean sameVolume(Location left, Location right) {
    return left.path().contains("/volume") == right.path().contains("/volume");
  }

  @Override
  public boolean isWritable(Location folder) {
    return !isReadOnly.test(folder);
  }

  @Override
  public List<Entry> list(Location folder) throws IOException {
    return after(Call.LIST, folder).list(actual(folder));
  }

  @Override
  public void createFolder(Location folder) throws IOException {
    after(Call.CREATE_FOLDER, folder).createFolder(actual(folder));
  }

  @Override
  public void move(Location from, Location to) throws IOException {
    Disk disk = after(Call.MOVE, to);
    if (!sameVolume(from, to)) {
      throw new AtomicMoveNotSupportedException(
          from.toString(), to.toString(), "Invalid cross-device link");
    }
    disk.move(actual(from), actual(to));
  }

  @Override
  public OutputStream create(Location file) throws IOException {
    return after(Call.CREATE, file).create(file);
  }

  @Override
  public SeekableByteChannel open(Location file) throws IOException {
    return real().open(file);
  }

  @Override
  public SeekableByteChannel edit(Location file) throws IOException {
    return real().edit(file);
  }

  @Override
  public String nativeName(Location file) {
    return real().nativeName(file);
  }

  @Override
  public void link(Location link, Location target) throws IOException {
    real().link(link, target);
  }

  @Override
  public void delete(Location location) throws IOException {
    after(Call.DELETE, location).delete(actual(location));
  }

  /** No test here cuts the power, so waiting for the disk would only slow them. */
  @Override
  public void sync(Location location) throws IOException {
    if (after(Call.SYNC, location).find(actual(location)).isEmpty()) {
      throw new NoSuchFileException(location.toString());
    }
  }

  private Disk after(Call call, Location location) throws IOException {
    hook.before(call, LocalPaths.path(location));
    return real();
  }

  private static Disk real() {
    boolean inTransaction =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames.anyMatch(
                        frame -> frame.getClassName().equals(Metastore.class.getName())));
    assertThat(inTransaction).as("file I/O inside a catalog transaction").isFalse();
    return LocalStore.INSTANCE;
  }

  private Location actual(Location location) throws IOException {
    if (!ignoresCase || location.isTop() || real().find(location).isPresent()) {
      return location;
    }
    Location parent = actual(location.parent());
    return real().list(parent).stream()
        .filter(entry -> entry.name().equalsIgnoreCase(location.name()))
        .map(Entry::location)
        .findFirst()
        .orElse(parent.child(location.name()));
  }

  @Override
  public void publish(Location file, Location name) throws IOException {
    hook.before(Call.MOVE, LocalPaths.path(name));
    real().publish(file, name);
  }
}
