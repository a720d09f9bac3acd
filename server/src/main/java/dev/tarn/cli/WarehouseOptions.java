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

  /** Opens the warehouse. A mistyped folder is an error, and does not become a new warehouse. */
  Connection openExisting() throws SQLException {
    if (!Files.isDirectory(warehouse.resolve("_tarn"))) {
      throw Condition.PATH_NOT_FOUND.error(
          "There is no warehouse in "
              + Quoting.name(warehouse.toString())
              + ". Name its folder with -w.");
    }
    TarnDataSource source = new TarnDataSource();
    source.setUrl("jdbc:tarn:" + warehouse.toUri());
    settings.forEach(source::setProperty);
    return source.getConnection();
  }
}
