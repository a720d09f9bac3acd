package dev.tarn.engine.duckdb;

import dev.tarn.api.Condition;
import dev.tarn.format.parquet.PlainCopy;
import dev.tarn.store.DataFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/** The private folder in which the engine keeps rows that do not fit in memory. */
final class SpillFolder implements AutoCloseable {
  private static final String PREFIX = "tarn-spill-";
  private static final String OWN_PREFIX = PREFIX + ProcessHandle.current().pid() + "-";
  private static final String LOCK = "lock";

  private final Path top;
  private final UserPrincipal owner;
  private final Thread atExit = new Thread(this::remove, "tarn-spill-removal");
  private FileChannel lock;

  SpillFolder() throws IOException {
    this(Path.of(System.getProperty("java.io.tmpdir")));
  }

  SpillFolder(Path temporary) throws IOException {
    top = Files.createTempDirectory(temporary, OWN_PREFIX);
    owner = Files.getOwner(top);
    lock = hold();
    Runtime.getRuntime().addShutdownHook(atExit);
    try (DirectoryStream<Path> others = Files.newDirectoryStream(temporary, PREFIX + "*")) {
      others.forEach(this::removeIfAbandoned);
    }
  }

  /**
   * DuckDB removes this folder and makes it again, open to all, so it lies inside a private one.
   */
  String nativeName() {
    return top.resolve("rows").toString();
  }

  /** Makes the folder again if a cleaner of temporary files has removed it, before DuckDB does. */
  synchronized void restore() throws IOException {
    if (!Files.exists(top.resolve(LOCK))) {
      if (Files.notExists(top, LinkOption.NOFOLLOW_LINKS)) {
        Files.move(Files.createTempDirectory(top.getParent(), OWN_PREFIX), top);
      }
      lock.close();
      lock = hold();
    }
    if (!Files.getOwner(top, LinkOption.NOFOLLOW_LINKS).equals(owner)) {
      throw new IOException("Another user has taken the name " + top);
    }
  }

  @Override
  public void close() {
    remove();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException exiting) {
      // The hook finds nothing left.
    }
  }

  Copies newCopies() {
    return new Copies();
  }

  /** The copies of one statement, which go when it ends. */
  final class Copies implements AutoCloseable {
    private final Map<DataFile, Path> made = new HashMap<>();

    /** Returns the name by which the engine opens the file's {@link PlainCopy}. */
    String of(DataFile file) {
      try {
        Path copy = made.get(file);
        if (copy == null) {
          copy = Files.createTempFile(top, "copy", ".parquet");
          made.put(file, copy);
          try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(copy))) {
            PlainCopy.write(file, out);
          }
        }
        return copy.toString();
      } catch (IOException e) {
        throw Condition.STORAGE_FAILURE.error(
            "Cannot decode "
                + file.location().quoted()
                + " into the temporary folder: "
                + e.getMessage(),
            e);
      }
    }

    @Override
    public void close() {
      made.values().forEach(copy -> FileUtils.deleteQuietly(copy.toFile()));
    }
  }

  private FileChannel hold() throws IOException {
    FileChannel channel =
        FileChannel.open(top.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    channel.lock();
    return channel;
  }

  private synchronized void remove() {
    IOUtils.closeQuietly(lock);
    FileUtils.deleteQuietly(top.toFile());
  }

  /** A process that was killed has lost its lock. Trying one of this process's would release it. */
  private void removeIfAbandoned(Path other) {
    try {
      if (!other.getFileName().toString().startsWith(OWN_PREFIX)
          && Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(owner)
          && isUnlocked(other.resolve(LOCK))) {
        FileUtils.deleteQuietly(other.toFile());
      }
    } catch (IOException unknown) {
      // It is being made or removed just now.
    }
  }

  private static boolean isUnlocked(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      return channel.tryLock() != null;
    }
  }
}
