package dev.tarn.store.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * A folder that keeps parts of objects, for all of one user's processes. They need no locks: a
 * version's bytes never change, and a reader has a hard link of its own, which outlasts eviction.
 */
public final class RangeCache {
  private static final Map<List<Object>, RangeCache> OPEN = new ConcurrentHashMap<>();
  private static final String IN_USE = "in-use";
  private static final Pattern OWN_NAME =
      Pattern.compile("\\p{XDigit}{64}\\.(ranges|\\p{XDigit}{16})");

  /** What an object's two files take beyond their bytes. */
  private static final long OVERHEAD = 8192;

  private final Path folder;
  private final long size;
  private final AtomicLong reserved = new AtomicLong();

  private @Nullable UserPrincipal owner;

  /** How much this process may add before it looks at the folder again. */
  private long allowance;

  private record Kept(List<Path> files, long bytes, long usedMillis) {}

  private RangeCache(Path folder, long size) {
    this.folder = folder;
    this.size = size;
  }

  /** Takes an empty name for the default folder. */
  public static RangeCache of(String folder, long size) {
    Path path =
        folder.isEmpty()
            ? Path.of(
                System.getProperty("java.io.tmpdir"),
                "tarn-cache-" + System.getProperty("user.name").replaceAll("\\W", "_"))
            : Path.of(folder, "tarn-cache");
    return OPEN.computeIfAbsent(List.of(path, size), key -> new RangeCache(path, size));
  }

  public long size() {
    return size;
  }

  /**
   * Reservations take at most half of the cache, so eviction never reaches what they have just
   * used.
   */
  public Optional<Closeable> reserve(long bytes) {
    if (reserved.addAndGet(bytes) > size / 2) {
      reserved.addAndGet(-bytes);
      return Optional.empty();
    }
    return Optional.of(() -> reserved.addAndGet(-bytes));
  }

  /** Opens what is kept of an object. The key must differ whenever the content may. */
  public CachedObject open(String key, long length) throws IOException {
    if (!Files.isDirectory(folder.resolve(IN_USE)) || !isOwn()) {
      create();
    }
    return new CachedObject(
        folder.resolve(Hashing.sha256().hashString(key, UTF_8).toString()),
        folder
            .resolve(IN_USE)
            .resolve(
                ProcessHandle.current().pid()
                    + "-"
                    + Long.toHexString(ThreadLocalRandom.current().nextLong())),
        length);
  }

  /** Evicts the objects that have been unused the longest, if these bytes would not fit. */
  public synchronized void makeRoom(long bytes) throws IOException {
    allowance -= bytes + OVERHEAD;
    if (allowance >= 0) {
      return;
    }
    removeLinksOfDeadProcesses();
    List<Kept> all = new ArrayList<>(contents());
    all.sort(Comparator.comparingLong(Kept::usedMillis));
    long used = bytes + all.stream().mapToLong(Kept::bytes).sum();
    // The rest is for what other processes add before they look, and for fetches under way.
    for (Iterator<Kept> oldest = all.iterator(); used > size * 3 / 4 && oldest.hasNext(); ) {
      Kept victim = oldest.next();
      victim.files.forEach(file -> FileUtils.deleteQuietly(file.toFile()));
      used -= victim.bytes;
    }
    allowance = size / 16;
  }

  @Override
  public String toString() {
    return folder.toString();
  }

  private List<Kept> contents() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> OWN_NAME.matcher(file.getFileName().toString()).matches())
          .collect(Collectors.groupingBy(file -> FilenameUtils.getBaseName(file.toString())))
          .entrySet()
          .stream()
          .map(
              object -> {
                Path index = CachedObject.indexOf(folder.resolve(object.getKey()));
                return new Kept(
                    object.getValue(),
                    OVERHEAD + CachedObject.bytesIn(index),
                    index.toFile().lastModified());
              })
          .toList();
    }
  }

  private void removeLinksOfDeadProcesses() throws IOException {
    try (Stream<Path> links = Files.list(folder.resolve(IN_USE))) {
      links
          .filter(
              link ->
                  Optional.ofNullable(
                          Longs.tryParse(link.getFileName().toString().split("-", 2)[0]))
                      .flatMap(ProcessHandle::of)
                      .isEmpty())
          .forEach(link -> FileUtils.deleteQuietly(link.toFile()));
    }
  }

  private synchronized boolean isOwn() throws IOException {
    return Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(owner);
  }

  /** Another user could have made a folder of this name, to read the objects or to change them. */
  private synchronized void create() throws IOException {
    Files.createDirectories(requireNonNull(folder.toAbsolutePath().getParent()));
    Path fresh = Files.createTempDirectory(folder.toAbsolutePath().getParent(), ".tarn-cache");
    try {
      owner = Files.getOwner(fresh);
      Files.createDirectory(fresh.resolve(IN_USE));
      Files.move(fresh, folder);
    } catch (FileSystemException taken) {
      FileUtils.deleteQuietly(fresh.toFile());
      if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS) || !isOwn()) {
        throw new IOException("it belongs to another user, or is no folder", taken);
      } else if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      }
      Files.createDirectories(folder.resolve(IN_USE));
    }
  }
}
