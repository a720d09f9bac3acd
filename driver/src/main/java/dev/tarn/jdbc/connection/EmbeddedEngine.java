package dev.tarn.jdbc.connection;

import dev.tarn.api.Condition;
import dev.tarn.spi.BackendFactory;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.ServiceLoader;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * Finds the code that opens a warehouse in this process.
 *
 * <p>The self-contained jar keeps that code and all its libraries in a folder that only a private
 * class loader reads, so that an application's own Calcite, Jackson or Spark never meets them.
 * Renaming them would not do, since native libraries find their classes by name.
 */
public final class EmbeddedEngine {
  private static final String PRIVATE_FOLDER = "META-INF/tarn/engine/";
  private static final ClassLoader LOADER = chooseLoader(EmbeddedEngine.class.getClassLoader());

  private EmbeddedEngine() {}

  public static BackendFactory factory() {
    return ServiceLoader.load(BackendFactory.class, LOADER)
        .findFirst()
        .orElseThrow(
            () ->
                Condition.CONNECTION_FAILED.error(
                    "This is the thin driver, which only connects to a server. Use jdbc:tarn://HOST:PORT, or use tarn-jdbc.jar to open a folder."));
  }

  private static ClassLoader chooseLoader(ClassLoader driver) {
    URL folder = driver.getResource(PRIVATE_FOLDER);
    return folder == null ? driver : new PrivateLoader(folder, driver);
  }

  /** Sees the JDK, the private folder, and those of Tarn's classes that lie outside it. */
  private static final class PrivateLoader extends URLClassLoader {
    static {
      registerAsParallelCapable();
    }

    private final ClassLoader driver;
    private final @Nullable JarFile jar;
    private final CodeSource source;
    private volatile @Nullable Path cachedDuckDb;

    PrivateLoader(URL folder, ClassLoader driver) {
      super("tarn-engine", new URL[] {folder}, ClassLoader.getPlatformClassLoader());
      this.driver = driver;
      this.jar = open(folder);
      this.source = new CodeSource(folder, (CodeSigner[]) null);
    }

    private static @Nullable JarFile open(URL folder) {
      try {
        if (folder.openConnection() instanceof JarURLConnection connection
            && PRIVATE_FOLDER.equals(connection.getEntryName())) {
          connection.setUseCaches(false);
          return connection.getJarFile();
        }
        return null;
      } catch (IOException leftToTheUrl) {
        return null;
      }
    }

    /** A URL connection and a miss in the JDK for each of thousands of classes slow the start. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      JarEntry entry =
          jar == null || name.startsWith("java")
              ? null
              : jar.getJarEntry(PRIVATE_FOLDER + name.replace('.', '/') + ".class");
      if (jar == null || entry == null) {
        return super.loadClass(name, resolve);
      }
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
          return loaded;
        }
        try (InputStream content = jar.getInputStream(entry)) {
          byte[] bytes = content.readNBytes((int) entry.getSize());
          return defineClass(name, bytes, 0, bytes.length, source);
        } catch (IOException e) {
          throw new ClassNotFoundException(name, e);
        }
      }
    }

    /** DuckDB unpacks its library if it finds it here, and otherwise asks {@link #findLibrary}. */
    @Override
    public @Nullable URL findResource(String name) {
      URL resource = super.findResource(name);
      if (resource == null || !name.startsWith("libduckdb_java.so_")) {
        return resource;
      }
      cachedDuckDb = NativeLibraryCache.ofUser().claim(resource).orElse(null);
      return cachedDuckDb == null ? resource : null;
    }

    @Override
    protected @Nullable String findLibrary(String name) {
      Path library = cachedDuckDb;
      return library != null && name.equals("duckdb_java") ? library.toString() : null;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      try {
        return super.findClass(name);
      } catch (ClassNotFoundException e) {
        if (name.startsWith("dev.tarn.")) {
          return driver.loadClass(name);
        }
        throw e;
      }
    }
  }
}
