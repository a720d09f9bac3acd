package dev.tarn.bench;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/**
 * Starts contenders, each in new processes and an empty folder. Servers listen on loopback.
 *
 * @param driver the class path of Tarn's embedded driver
 * @param tarnOptions the query part of Tarn's URL
 */
record Launcher(
    Path root, Path scratch, String driver, String tarnOptions, @Nullable Path sparkHome) {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final Duration LONGEST_SERVER_START = Duration.ofMinutes(3);
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  Session start(Contender contender) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory(scratch, contender.name().toLowerCase(Locale.ROOT));
    int port = freePort();
    String address = LOOPBACK.getHostAddress() + ":" + port;
    return switch (contender) {
      case TARN, BASELINE ->
          new Session(
              folder,
              null,
              worker(folder, driver, "jdbc:tarn:" + folder.resolve("warehouse") + tarnOptions));
      case TARN_ON_SPARK ->
          new Session(
              folder,
              server(folder, port, thriftServer(port)),
              worker(
                  folder,
                  driver,
                  "jdbc:tarn:%s?tarn.engine=spark&tarn.spark.url=jdbc:hive2://%s&tarn.spark.driverPath=%s"
                      .formatted(folder.resolve("warehouse"), address, spark("jars"))));
      case TARN_COMMAND -> throw new IllegalArgumentException("A command has no session");
      case DUCKDB ->
          new Session(
              folder,
              null,
              worker(
                  folder,
                  origin(DuckDBDriver.class),
                  "jdbc:duckdb:" + folder.resolve("catalog.duckdb")));
      case TARN_SERVER ->
          new Session(
              folder,
              server(folder, port, tarnServer(folder, "--port", String.valueOf(port))),
              worker(
                  folder,
                  root.resolve("driver/target/tarn-jdbc-thin.jar").toString(),
                  "jdbc:tarn://" + address));
      case TARN_THRIFT ->
          new Session(
              folder,
              server(
                  folder,
                  port,
                  tarnServer(folder, "--port", "0", "--thrift-port", String.valueOf(port))),
              hiveWorker(folder, address));
      case SPARK ->
          new Session(
              folder, server(folder, port, thriftServer(port)), hiveWorker(folder, address));
    };
  }

  /** Runs a query of one column through the launcher script, and returns its values. */
  List<String> command(String sql) throws IOException {
    Path folder = Files.createTempDirectory(scratch, "command");
    Process process =
        new ProcessBuilder(root.resolve("tarn").toString(), "sql", "--format", "csv", "-e", sql)
            .directory(folder.toFile())
            .redirectError(folder.resolve("command.log").toFile())
            .start();
    try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
      return output.lines().skip(1).toList();
    }
  }

  void timeFunctions() throws IOException, InterruptedException {
    report(
        FunctionTimes.class,
        driver,
        List.of("jdbc:tarn:" + scratch.resolve(FunctionTimes.NAME) + tarnOptions));
  }

  void runManyClients(Tpch tpch) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory(scratch, ManyClients.NAME);
    int port = freePort();
    Process server = server(folder, port, tarnServer(folder, "--port", String.valueOf(port)));
    try {
      report(
          ManyClients.class,
          root.resolve("driver/target/tarn-jdbc-thin.jar").toString(),
          List.of(
              "jdbc:tarn://" + LOOPBACK.getHostAddress() + ":" + port,
              tpch.attach(Contender.TARN, "nation"),
              tpch.attach(Contender.TARN, "lineitem"),
              Tpch.query(1)));
    } finally {
      server.destroy();
      server.waitFor();
    }
  }

  /** Runs a program that prints its own report. */
  private static void report(Class<?> program, String classPath, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                JAVA, "-cp", origin(program) + File.pathSeparator + classPath, program.getName()));
    command.addAll(arguments);
    if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
      throw new IOException(program.getSimpleName() + " failed.");
    }
  }

  private List<String> tarnServer(Path folder, String... ports) {
    return Stream.concat(
            Stream.of(
                JAVA,
                "-jar",
                root.resolve("server/target/tarn.jar").toString(),
                "serve",
                "-w",
                folder.resolve("warehouse").toString(),
                "--allow-path",
                String.valueOf(scratch.getParent())),
            Stream.of(ports))
        .toList();
  }

  private List<String> thriftServer(int port) {
    return List.of(
        "env",
        "SPARK_HOME=" + sparkHome,
        "SPARK_LOCAL_IP=" + LOOPBACK.getHostAddress(),
        "bash",
        spark("bin/spark-submit"),
        "--class",
        "org.apache.spark.sql.hive.thriftserver.HiveThriftServer2",
        "--master",
        "local[" + Runtime.getRuntime().availableProcessors() + "]",
        "--driver-memory",
        "4g",
        "--conf",
        "spark.ui.enabled=false",
        "spark-internal",
        "--hiveconf",
        "hive.server2.thrift.bind.host=" + LOOPBACK.getHostAddress(),
        "--hiveconf",
        "hive.server2.thrift.port=" + port);
  }

  private String spark(String part) {
    return Objects.requireNonNull(sparkHome, "Spark needs --spark-home").resolve(part).toString();
  }

  /**
   * Spark ships Hive 2.3's driver, whose round trip for every row would hide the servers' speed.
   */
  private Process hiveWorker(Path folder, String address) throws IOException {
    return worker(
        folder,
        root.resolve("bench/target/dependency/hive-jdbc-standalone.jar").toString(),
        "jdbc:hive2://" + address);
  }

  private static Process worker(Path folder, String classPath, String url) throws IOException {
    return new ProcessBuilder(
            JAVA,
            "-cp",
            origin(Worker.class) + File.pathSeparator + classPath,
            Worker.class.getName(),
            url)
        .directory(folder.toFile())
        .redirectError(folder.resolve("worker.log").toFile())
        .start();
  }

  private static Process server(Path folder, int port, List<String> command)
      throws IOException, InterruptedException {
    Path log = folder.resolve("server.log");
    Process server =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Instant deadline = Instant.now().plus(LONGEST_SERVER_START);
    while (server.isAlive() && Instant.now().isBefore(deadline)) {
      try {
        new Socket(LOOPBACK, port).close();
        return server;
      } catch (ConnectException notYet) {
        Thread.sleep(20);
      }
    }
    server.destroy();
    throw new IOException("The server did not start. See " + log);
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, LOOPBACK)) {
      return socket.getLocalPort();
    }
  }

  private static String origin(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()))
        .toString();
  }
}
