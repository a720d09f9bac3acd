package dev.tarn.cli.sql;

import dev.tarn.setting.Setting;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;

/** The option that gives Tarn the JDBC driver of a Spark cluster. */
public final class DriverPathOption {
  @Option(
      names = "--driver-path",
      paramLabel = "JAR|DIR",
      description = "A jar, or a folder of jars, with the JDBC driver for tarn.spark.url.")
  private List<Path> places = new ArrayList<>();

  /** Returns the settings with this option's added. */
  public Map<String, String> addTo(Map<String, String> settings) {
    Map<String, String> all = new HashMap<>(settings);
    if (!places.isEmpty()) {
      all.put(
          Setting.SPARK_DRIVER_PATH.key(),
          places.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    }
    return all;
  }
}
