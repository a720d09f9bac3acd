package dev.tarn.engine.spark.cluster;

import dev.tarn.api.Condition;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.spi.ForeignDriver;
import java.io.File;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** Where a Spark cluster is, and how to log in. The URL is empty if there is none. */
public record ClusterAddress(String url, String user, String password, List<Path> driverPath) {
  /** Takes each part from the settings, or else from the environment. */
  public static ClusterAddress of(Settings settings) {
    return new ClusterAddress(
        settings.getOrEnvironment(Setting.SPARK_URL).strip(),
        settings.getOrEnvironment(Setting.SPARK_USER),
        settings.getOrEnvironment(Setting.SPARK_PASSWORD),
        Stream.of(settings.getOrEnvironment(Setting.SPARK_DRIVER_PATH).split(File.pathSeparator))
            .filter(place -> !place.isBlank())
            .map(Path::of)
            .toList());
  }

  Driver driver() throws SQLException {
    if (url.isEmpty()) {
      throw Condition.CLUSTER_FAILURE.error(
          "The engine is Spark, but the connection has no tarn.spark.url. Open it with one, or SET tarn.engine = duckdb.");
    }
    return ForeignDriver.find(url, driverPath)
        .orElseThrow(
            () ->
                Condition.CLUSTER_FAILURE.error(
                    "No JDBC driver takes tarn.spark.url. Put one on the class path, or name its jars with tarn.spark.driverPath or --driver-path."));
  }

  Properties login() {
    Properties login = new Properties();
    Map.of("user", user, "password", password)
        .forEach(
            (key, value) -> {
              if (!value.isEmpty()) {
                login.put(key, value);
              }
            });
    return login;
  }

  /** Returns a driver's message without the URL's parameters, which may hold a password. */
  String withoutSecrets(String message) {
    String shown = url.isEmpty() ? message : message.replace(url, toString());
    return shown.replaceAll("(?i)(password|token|secret)=[^;&\\s]*", "$1=…");
  }

  @Override
  public String toString() {
    return url.replaceFirst("(?s)[;?#].*", "").replaceFirst("(?s)//.*@", "//");
  }
}
