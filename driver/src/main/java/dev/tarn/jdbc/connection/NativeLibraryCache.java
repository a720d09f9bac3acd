package dev.tarn.jdbc.connection;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.stream.Stream;

/**
 * Keeps a native library unpacked in a folder of the user's own. DuckDB would otherwise unpack its
 * 70 MB at every start, which takes as long as all the rest.
 */
final class NativeLibraryCache {
  private static final int WRITABLE_BY_OTHERS = 0b000_010_010;
  private static final int STICKY = 0b1_000_000_000;

  private final Path folder;

  NativeLibraryCache(Path folder) {
    this.folder = folder;
  }

  static NativeLibraryCache ofUser() {
    String base =
        Stream.of("XDG_CACHE_HOME", "LOCALAPPDATA")
            .map(System::getenv)
            .filter(value -> value != null && !value.isEmpty())
            .findFirst()
            .orElseGet(() -> System.getProperty("user.home") + "/.cache");
    return new NativeLibraryCache(Path.of(base, "tarn"));
  }

  /**
   * Returns a copy of a jar's entry for the caller alone to load. There is none if the folder
   * cannot be used or trusted, or if another class loader has the copy, since a JVM loads a file
   * only once.
   */
  Optional<Path> claim(URL entry) {
    try {
      if (!folder.isAbsolute() || !(entry.openConnection() instanceof JarURLConnection jar)) {
        return Optional.empty();
      }
      Path library = unpacked(jar, trustedFolder());
      boolean claimed =
          Files.isExecutable(library)
              && System.getProperties().putIfAbsent("tarn.loaded." + library, "true") == null;
      return claimed ? Optional.of(library) : Optional.empty();
    } catch (IOException unusable) {
      return Optional.empty();
    }
  }

  /** The name holds the content's checksum, and a file gets its name only once it is whole. */
  private static Path unpacked(JarURLConnection jar, Path folder) throws IOException {
    JarEntry entry = jar.getJarEntry();
    Path library =
        folder.resolve(
            System.mapLibraryName(
                "native-" + Long.toHexString(entry.getCrc()) + "-" + entry.getSize()));
    if (Files.isRegularFile(library, LinkOption.NOFOLLOW_LINKS)
        && Files.size(library) == entry.getSize()) {
      return library;
    }
    Path partial = Files.createTempFile(folder, "partial-", "");
    try {
      try (InputStream in = jar.getInputStream();
          FileChannel out = FileChannel.open(partial, StandardOpenOption.WRITE)) {
        in.transferTo(Channels.newOutputStream(out));
        out.force(true);
      }
      partial.toFile().setExecutable(true);
      return Files.move(partial, library, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** Makes the folder, and fails if another user could change what lies in it. */
  private Path trustedFolder() throws IOException {
    if (!folder.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      return Files.createDirectories(folder);
    }
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
    Path real = folder.toRealPath();
    UserPrincipal user =
        real.getFileSystem()
            .getUserPrincipalLookupService()
            .lookupPrincipalByName(System.getProperty("user.name"));
    for (Path step = real; step != null; step = step.getParent()) {
      int mode = (Integer) Files.getAttribute(step, "unix:mode");
      boolean owned =
          Files.getOwner(step).equals(user) || Files.getAttribute(step, "unix:uid").equals(0);
      boolean guarded =
          (mode & WRITABLE_BY_OTHERS) == 0 || ((mode & STICKY) != 0 && !step.equals(real));
      if (!owned || !guarded) {
        throw new IOException("Another user can change " + step);
      }
    }
    return real;
  }
}
