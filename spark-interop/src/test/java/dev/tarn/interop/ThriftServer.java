package dev.tarn.interop;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** The Thrift server of the Spark in SPARK_HOME, on loopback. Maven Central does not have it. */
final class ThriftServer implements AutoCloseable {
  private static final Path HOME = Path.of(System.getenv("SPARK_HOME"));
  static final Path JARS = HOME.resolve("jars");

  private final int port;
  private final Path log;
  private final Process process;

  ThriftServer(Path folder) throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    log = folder.resolve("thrift-server.log");
    process =
        new ProcessBuilder(
                "bash",
                HOME.resolve("bin/spark-submit").toString(),
                "--class",
                "org.apache.spark.sql.hive.thriftserver.HiveThriftServer2",
                "--master",
                "local[1]",
                "--driver-java-options",
                "-XX:TieredStopAtLevel=1",
                "--conf",
                "spark.ui.enabled=false",
                "--conf",
                "spark.sql.shuffle.partitions=1",
                "spark-internal",
                "--hiveconf",
                "hive.server2.thrift.bind.host=127.0.0.1",
                "--hiveconf",
                "hive.server2.thrift.port=" + port)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
  }

  String url() {
    return "jdbc:hive2://127.0.0.1:" + port;
  }

  /** Waits for the server to start. */
  Connection connect() throws Exception {
    List<URL> jars = new ArrayList<>();
    try (Stream<Path> files = Files.list(JARS)) {
      for (Path jar : files.sorted().toList()) {
        jars.add(jar.toUri().toURL());
      }
    }
    ClassLoader apart =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    Driver driver =
        (Driver) apart.loadClass("org.apache.hive.jdbc.HiveDriver").getConstructor().newInstance();
    Instant deadline = Instant.now().plus(Duration.ofMinutes(10));
    while (true) {
      try {
        return driver.connect(url(), new Properties());
      } catch (SQLException e) {
        if (!process.isAlive() || Instant.now().isAfter(deadline)) {
          throw new SQLException(Files.readString(log), e);
        }
        Thread.sleep(1000);
      }
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
