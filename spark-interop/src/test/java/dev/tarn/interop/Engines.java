package dev.tarn.interop;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.util.Properties;
import org.apache.spark.sql.SparkSession;

/** Starts Tarn from its packaged jar, and a local Spark, each with a warehouse in one folder. */
final class Engines {
  private Engines() {}

  static Connection tarn(Path folder) throws Exception {
    URL jar =
        Path.of(System.getProperty("tarn.root"), "driver/target/tarn-jdbc.jar").toUri().toURL();
    ClassLoader apart = new URLClassLoader(new URL[] {jar}, ClassLoader.getPlatformClassLoader());
    Driver driver = (Driver) apart.loadClass("dev.tarn.jdbc.Driver").getConstructor().newInstance();
    return driver.connect("jdbc:tarn:" + folder.resolve("tarn"), new Properties());
  }

  static SparkSession spark(Path folder) {
    return SparkSession.builder()
        .master("local[1]")
        .enableHiveSupport()
        .config("spark.ui.enabled", false)
        .config("spark.sql.shuffle.partitions", 1)
        .config("spark.sql.datetime.java8API.enabled", true)
        .config("spark.sql.warehouse.dir", folder.resolve("spark").toString())
        .config(
            "spark.hadoop.javax.jdo.option.ConnectionURL",
            "jdbc:derby:memory:" + folder.getFileName() + ";create=true")
        .getOrCreate();
  }
}
