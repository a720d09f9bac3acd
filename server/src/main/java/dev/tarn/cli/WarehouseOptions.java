package dev.tarn.cli;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.jdbc.TarnDataSource;
import dev.tarn.setting.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options that name a warehouse to open in this process. */
final class WarehouseOptions {
  @Option(
      names = {"-w", "--warehouse"},
      paramLabel = "DIR",
      description = "The warehouse folder, by default ./spark-warehouse.")
  private Path warehouse = Path.of(Setting.WAREHOUSE_DIR.defaultValue());

  @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A setting.")
  private Map<String, String> settings = new HashMap<>();

  Map<String, String> settings() {
    return settings;
  }

  boolean exists() {
    return Files.isDirectory(warehouse.resolve("_tarn"));
  }

  /** A mistyped folder is an error, and does not become a new warehouse. */
  Path existingFolder() {
    if (!exists()) {
      throw Condition.PATH_NOT_FOUND.error(
          "There is no warehouse in "
              + Quoting.name(warehouse.toString())
              + ". Name its folder with -w.");
    }
    return warehouse;
  }

  Connection openExisting() throws SQLException {
    return source(existingFolder()).getConnection();
  }

  Connection openOrCreate() throws SQLException {
    return source(warehouse).getConnection();
  }

  /** Opens another warehouse with these settings, but with a catalog of its own. */
  Connection openScratch(Path folder) throws SQLException {
    TarnDataSource source = source(folder);
    source.setProperty(Setting.METASTORE_URL.key(), "");
    return source.getConnection();
  }

  private TarnDataSource source(Path folder) {
    TarnDataSource source = new TarnDataSource();
    source.setUrl("jdbc:tarn:" + folder.toUri());
    settings.forEach(source::setProperty);
    return source;
  }
}
