package dev.tarn.jdbc;

import dev.tarn.api.Condition;
import dev.tarn.jdbc.connection.EmbeddedEngine;
import dev.tarn.jdbc.connection.TarnConnection;
import dev.tarn.jdbc.metadata.Presentation;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** A warehouse in a temporary folder, which goes with its last connection or with the process. */
final class ThrowawayWarehouse {
  private static final Map<String, ThrowawayWarehouse> OPEN = new HashMap<>();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(ThrowawayWarehouse::deleteAll, "tarn-mem"));
  }

  private final String name;
  private final Path folder;
  private int connections;

  private ThrowawayWarehouse(String name) {
    this.name = name;
    try {
      folder = Files.createTempDirectory("tarn-mem-");
    } catch (IOException e) {
      throw Condition.STORAGE_FAILURE.error(
          "A temporary folder cannot be made. Check `java.io.tmpdir`.", e);
    }
  }

  /** Connections that give one name share a warehouse. One that gives no name has its own. */
  static Connection connect(String name, Map<String, String> given, Presentation presentation) {
    Map<String, String> settings = withOwnCatalog(given);
    ThrowawayWarehouse warehouse = acquire(name.isEmpty() ? UUID.randomUUID().toString() : name);
    try {
      return new TarnConnection(
          EmbeddedEngine.factory().open(warehouse.folder, settings, null),
          presentation,
          () -> release(warehouse));
    } catch (RuntimeException e) {
      release(warehouse);
      throw e;
    }
  }

  /** A catalog in PostgreSQL, which the environment may name too, would outlive the folder. */
  private static Map<String, String> withOwnCatalog(Map<String, String> given) {
    Map<String, String> settings = new HashMap<>(Settings.of(given).values());
    String url = settings.put(Setting.METASTORE_URL.key(), "");
    if (url != null && !url.isBlank()) {
      throw Condition.INVALID_CONF_VALUE.error(
          "A throwaway warehouse keeps its own catalog. Leave out `tarn.metastore.url`.");
    }
    return settings;
  }

  private static synchronized ThrowawayWarehouse acquire(String name) {
    ThrowawayWarehouse warehouse = OPEN.computeIfAbsent(name, ThrowawayWarehouse::new);
    warehouse.connections++;
    return warehouse;
  }

  private static synchronized void release(ThrowawayWarehouse warehouse) {
    if (--warehouse.connections == 0 && OPEN.remove(warehouse.name, warehouse)) {
      warehouse.delete();
    }
  }

  private static synchronized void deleteAll() {
    OPEN.values().forEach(ThrowawayWarehouse::delete);
    OPEN.clear();
  }

  private void delete() {
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    } catch (IOException | UncheckedIOException e) {
      System.getLogger(ThrowawayWarehouse.class.getName())
          .log(System.Logger.Level.WARNING, "The temporary folder " + folder + " is left", e);
    }
  }
}
