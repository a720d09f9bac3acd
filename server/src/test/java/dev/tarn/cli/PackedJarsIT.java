package dev.tarn.cli;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import dev.tarn.testing.JammedCatalog;
import dev.tarn.testing.Repository;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The launcher and the three jars, as users get them. */
@Timeout(180)
class PackedJarsIT {
  private static final Path FULL = Repository.ROOT.resolve("driver/target/tarn-jdbc.jar");
  private static final Path THIN = Repository.ROOT.resolve("driver/target/tarn-jdbc-thin.jar");

  @TempDir Path folder;

  private ProcessBuilder tarn(String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(
                    Stream.of(Repository.ROOT.resolve("tarn").toString()), Arrays.stream(arguments))
                .toList());
    builder.environment().keySet().removeIf(name -> name.startsWith("LC_") || name.equals("LANG"));
    return builder.directory(folder.toFile()).redirectErrorStream(true);
  }

  private static String output(ProcessBuilder command, String input) throws Exception {
    Process process = command.start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(StandardCharsets.UTF_8));
    }
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  /** Loads a jar by itself, as DBeaver does. */
  private static Driver driverIn(Path jar) throws IOException {
    ClassLoader loader =
        new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
    return ServiceLoader.load(Driver.class, loader).findFirst().orElseThrow();
  }

  @Test
  void driverJarsShowOnlyTarnsClasses() throws IOException {
    assertThat(Files.size(THIN)).isLessThan(1_000_000);
    assertThat(Files.size(FULL)).isLessThan(200_000_000);
    for (Path jar : List.of(FULL, THIN)) {
      try (JarFile file = new JarFile(jar.toFile())) {
        assertThat(file.stream().map(JarEntry::getName))
            .allMatch(
                name ->
                    name.matches(
                        "dev/tarn/.*|META-INF/(tarn/engine/.*|licenses/.*|[A-Z.]+|services/(java.sql.Driver|org.(flywaydb|hibernate).*))"));
      }
    }
    assertRefused(
        Condition.CONNECTION_FAILED,
        () -> driverIn(THIN).connect("jdbc:tarn:" + folder, new Properties()));
  }

  @Test
  void everyFormatWorksFromTheJarsWithoutALocaleAndWithoutNoise() throws Exception {
    List<String> formats = List.of("parquet", "orc", "avro", "csv", "json");
    String script =
        formats.stream()
            .map(
                "CREATE TABLE t_%1$s USING %1$s PARTITIONED BY (p) AS SELECT 1 AS i, '雪' AS p;\n"
                    ::formatted)
            .collect(Collectors.joining());
    assertThat(output(tarn("sql", "--format", "csv"), script + "SELECT p FROM t_orc"))
        .isEqualTo("p\n雪\n");
    try (Connection connection =
        driverIn(FULL)
            .connect("jdbc:tarn:" + folder.resolve("spark-warehouse"), new Properties())) {
      for (String format : formats) {
        assertThat(query(connection, "SELECT * FROM t_" + format)).containsExactly("1|雪");
      }
    }
  }

  @Test
  void serverServesBothClientsAndStopsOnSigterm() throws Exception {
    assertThat(output(tarn("user", "add", "ann", "--users", "users"), "secret\n")).isEmpty();
    Process server = tarn("serve", "--port", "0", "--users", "users").start();
    try (BufferedReader log = server.inputReader()) {
      String url = log.readLine().replace("Tarn is listening at ", "");
      Properties login = new Properties();
      login.putAll(Map.of("user", "ann", "password", "secret"));
      try (Connection thin = driverIn(THIN).connect(url, login);
          Connection stock =
              DriverManager.getConnection(
                  url.replace("jdbc:tarn:", "jdbc:avatica:remote:serialization=protobuf;url=http:"),
                  login)) {
        execute(thin, "CREATE TABLE t USING parquet AS SELECT 7 AS i");
        assertThat(query(stock, "SELECT * FROM t")).containsExactly("7");
      }
      server.toHandle().destroy();
      assertThat(log.lines()).hasSize(3).endsWith("Tarn has stopped.");
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  @Test
  void warningsReachTheApplicationsLogAndTheServers() throws Exception {
    JammedCatalog.create(folder.resolve("spark-warehouse"));
    ByteArrayOutputStream logged = new ByteArrayOutputStream();
    StreamHandler handler = new StreamHandler(logged, new SimpleFormatter());
    Driver driver = driverIn(FULL);
    Logger logger = driver.getParentLogger();
    logger.addHandler(handler);
    try (Connection connection =
        driver.connect(
            "jdbc:tarn:" + folder.resolve("spark-warehouse") + "?" + JammedCatalog.LOCAL,
            new Properties())) {
      execute(connection, "INSERT INTO t VALUES (1)");
    } finally {
      logger.removeHandler(handler);
    }
    handler.flush();
    assertThat(logged.toString(StandardCharsets.UTF_8)).contains(JammedCatalog.WARNING);

    Process server = tarn("serve", "--port", "0").start();
    try (BufferedReader log = server.inputReader()) {

      assertThat(log.readLine()).contains("warning=", JammedCatalog.WARNING);
    } finally {
      server.destroyForcibly().waitFor();
    }
  }
}
