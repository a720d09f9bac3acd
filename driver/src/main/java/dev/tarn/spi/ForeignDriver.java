package dev.tarn.spi;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the JDBC driver of another product, on the class path or in jars that the user names. */
public final class ForeignDriver {
  /** Jars get a class loader of their own, so that their libraries cannot clash with Tarn's. */
  private static final Map<List<Path>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private ForeignDriver() {}

  /** Returns the first driver that takes the URL. With no jars, the class path is searched. */
  public static Optional<Driver> find(String url, List<Path> jarsAndFolders) throws SQLException {
    Stream<@Nullable ClassLoader> loaders =
        jarsAndFolders.isEmpty()
            ? Stream.of(
                ForeignDriver.class.getClassLoader(),
                Thread.currentThread().getContextClassLoader(),
                ClassLoader.getSystemClassLoader())
            : Stream.of(LOADERS.computeIfAbsent(jarsAndFolders, ForeignDriver::loader));
    for (ClassLoader loader : loaders.filter(Objects::nonNull).distinct().toList()) {
      for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
        if (driver.acceptsURL(url)) {
          return Optional.of(driver);
        }
      }
    }
    return Optional.empty();
  }

  private static ClassLoader loader(List<Path> jarsAndFolders) {
    List<URL> jars = new ArrayList<>();
    for (Path place : jarsAndFolders) {
      try (Stream<Path> files = Files.walk(place, 1, FileVisitOption.FOLLOW_LINKS)) {
        for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).sorted().toList()) {
          jars.add(jar.toUri().toURL());
        }
      } catch (IOException e) {
        throw Condition.PATH_NOT_FOUND.error(
            "The driver path " + Quoting.name(place.toString()) + " does not exist.", e);
      }
    }
    return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }
}
