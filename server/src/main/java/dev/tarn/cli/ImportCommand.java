package dev.tarn.cli;

import dev.tarn.api.Condition;
import dev.tarn.cli.spark.Importer;
import dev.tarn.spi.ForeignDriver;
import dev.tarn.spi.Maintenance;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code tarn import}. */
@Command(
    name = "import",
    description = "Registers a running Spark's databases, tables and views over the same files.")
final class ImportCommand implements Callable<Integer> {
  private static final String PASSWORD = "TARN_IMPORT_PASSWORD";

  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Mixin private WarehouseOptions warehouse = new WarehouseOptions();

  @Option(
      names = "--from",
      required = true,
      paramLabel = "JDBC_URL",
      description = "Spark's Thrift server.")
  private String from = "";

  @Option(
      names = "--driver-path",
      paramLabel = "JAR|DIR",
      description = "Where the JDBC driver for that URL is.")
  private List<Path> driverPath = new ArrayList<>();

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "The user on Spark. The password is read from " + PASSWORD + ".")
  private @Nullable String user;

  @Option(
      names = "--database",
      paramLabel = "NAME",
      description = "A database to import, by default all.")
  private List<String> databases = new ArrayList<>();

  @Option(names = "--dry-run", description = "Report what would happen, and change nothing.")
  private boolean dryRun;

  @Override
  public Integer call() throws IOException, SQLException {
    Properties login = new Properties();
    if (user != null) {
      login.setProperty("user", user);
      login.setProperty("password", System.getenv().getOrDefault(PASSWORD, ""));
    }
    Driver driver =
        ForeignDriver.find(from, driverPath)
            .orElseThrow(
                () ->
                    Condition.CONNECTION_REJECTED.error(
                        "No JDBC driver takes the URL after --from. Name its jars with --driver-path."));
    // Hive's driver finds its helpers through the thread.
    Thread.currentThread().setContextClassLoader(driver.getClass().getClassLoader());
    try (Connection spark = driver.connect(from, login)) {
      if (dryRun) {
        return rehearse(spark);
      }
      try (Connection tarn = warehouse.openOrCreate()) {
        return run(spark, tarn);
      }
    }
  }

  private int run(Connection spark, Connection tarn) throws SQLException {
    PrintWriter out = spec.commandLine().getOut();
    Map<String, String> skipped =
        new Importer(
                spark,
                tarn,
                line -> {
                  out.println(line);
                  out.flush();
                })
            .run(databases);
    skipped.forEach((object, reason) -> out.println("Skipped " + object + ": " + reason));
    return skipped.isEmpty() ? 0 : 1;
  }

  /** Imports into a throwaway copy of the catalog, which meets the same refusals. */
  private int rehearse(Connection spark) throws IOException, SQLException {
    List<String> catalog = new ArrayList<>();
    if (warehouse.exists()) {
      try (Connection real = warehouse.openExisting()) {
        real.unwrap(Maintenance.class).dump(catalog::add);
      }
    }
    Path scratch = Files.createTempDirectory("tarn-import");
    try (Connection copy = warehouse.openScratch(scratch);
        Statement statement = copy.createStatement()) {
      statement.setEscapeProcessing(false);
      for (String sql : catalog) {
        if (!sql.startsWith("--")) {
          statement.execute(sql);
        }
      }
      spec.commandLine().getOut().println("This is a dry run. Nothing is changed.");
      return run(spark, copy);
    } finally {
      try (Stream<Path> files = Files.walk(scratch)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
