package dev.tarn.cli.spark;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Connects through a JDBC driver in jars that the user names. */
public final class Drivers {
  private Drivers() {}

  /** The jars get a class loader of their own, so that their libraries cannot clash with Tarn's. */
  public static Connection connect(String url, Properties login, List<Path> jarsAndFolders)
      throws IOException, SQLException {
    List<URL> jars = new ArrayList<>();
    for (Path place : jarsAndFolders) {
      if (!Files.exists(place)) {
        throw Condition.PATH_NOT_FOUND.error(
            "The driver path " + Quoting.name(place.toString()) + " does not exist.");
      }
      try (Stream<Path> files = Files.walk(place, 1, FileVisitOption.FOLLOW_LINKS)) {
        for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).sorted().toList()) {
          jars.add(jar.toUri().toURL());
        }
      }
    }
    ClassLoader loader =
        jars.isEmpty()
            ? Drivers.class.getClassLoader()
            : new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    // Hive's driver finds its helpers through the thread.
    Thread.currentThread().setContextClassLoader(loader);
    for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
      if (driver.acceptsURL(url)) {
        return driver.connect(url, login);
      }
    }
    throw Condition.CONNECTION_REJECTED.error(
        "No JDBC driver takes the URL after --from. Name its jars with --driver-path.");
  }
}
