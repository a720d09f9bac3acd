package dev.tarn.cli.spark;

import dev.tarn.api.Quoting;
import dev.tarn.cli.spark.SourceCatalog.Details;
import dev.tarn.setting.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Registers one catalog's objects in another. An object that fails is skipped, and the rest go on.
 */
public final class Importer {
  private static final String REDACTED = "*********(redacted)";
  private static final Pattern LAST_NAME = Pattern.compile("(\\w+)\\W*$");

  private final SourceCatalog spark;
  private final SourceCatalog existing;
  private final Connection tarn;
  private final Consumer<String> progress;
  private final Map<String, String> skipped = new LinkedHashMap<>();
  private final Map<String, Details> waitingViews = new LinkedHashMap<>();

  public Importer(Connection spark, Connection tarn, Consumer<String> progress)
      throws SQLException {
    this.spark = new SourceCatalog(spark);
    this.existing = new SourceCatalog(tarn);
    this.tarn = tarn;
    this.progress = progress;
  }

  /**
   * Imports these databases, or all if none is named, and returns why each skipped object was
   * skipped.
   */
  public Map<String, String> run(List<String> databases) throws SQLException {
    for (String database : databases.isEmpty() ? spark.databases() : databases) {
      attempt(Quoting.name(database), () -> database(database));
    }
    // A view may read one that comes later, so each round takes those that resolve by then.
    int waiting = Integer.MAX_VALUE;
    while (waitingViews.size() < waiting) {
      waiting = waitingViews.size();
      waitingViews
          .entrySet()
          .removeIf(view -> attempt(view.getKey(), () -> view(view.getKey(), view.getValue())));
    }
    return skipped;
  }

  private void database(String database) throws SQLException {
    String comment = spark.comment(database);
    execute(
        "CREATE DATABASE IF NOT EXISTS "
            + Quoting.name(database)
            + " COMMENT "
            + Quoting.string(comment));
    Set<String> present = Set.copyOf(existing.tables(database));
    for (String table : spark.tables(database)) {
      String name = Quoting.name(List.of(database, table));
      attempt(
          name,
          () -> {
            Details details = spark.describe(name);
            if (present.contains(table)) {
              requireSame(details, existing.describe(name));
              report(name, "already here", details);
            } else if (details.isView()) {
              waitingViews.put(name, details);
            } else {
              table(name, details);
              report(name, "table imported", details);
            }
          });
    }
  }

  private void table(String name, Details details) throws SQLException {
    String location = locationClause(details.get("Location"));
    String create = spark.createStatement(name, details);
    if (create.contains(REDACTED)) {
      throw new SQLException("Spark hides the value of one of its options or properties.");
    }
    executeUnder(
        Map.of(
            Setting.MANAGE_FILESOURCE_PARTITIONS.key(),
            String.valueOf(!details.partitioned() || details.tracksPartitions())),
        details.get("Type").equals("MANAGED") ? create + "\n" + location : create);
  }

  /** Adds the partitions that are new, and says what became of the object. */
  private void report(String name, String outcome, Details details) throws SQLException {
    int added = 0;
    if (details.partitioned() && details.tracksPartitions()) {
      Set<String> present = Set.copyOf(existing.partitions(name));
      for (String partition : spark.partitions(name)) {
        if (!present.contains(partition)
            && attempt(
                name + " " + partition,
                () ->
                    execute(
                        "ALTER TABLE "
                            + name
                            + " ADD IF NOT EXISTS "
                            + partition
                            + " "
                            + locationClause(spark.location(name, partition))))) {
          added++;
        }
      }
    }
    progress.accept(
        name + ": " + outcome + (added == 0 ? "" : ", " + added + " partition(s) added"));
  }

  private void view(String name, Details details) throws SQLException {
    Matcher database = LAST_NAME.matcher(details.get("View Catalog and Namespace"));
    execute(
        "USE "
            + Quoting.name(
                database.find() && existing.databases().contains(database.group(1))
                    ? database.group(1)
                    : "default"));
    Map<String, String> settings = new TreeMap<>(spark.viewSettings(name));
    settings
        .keySet()
        .removeIf(
            key ->
                Setting.withKey(key)
                    .filter(setting -> setting.scope() == Setting.Scope.VIEW)
                    .isEmpty());
    executeUnder(settings, spark.createStatement(name, details));
    report(name, "view imported", details);
  }

  private static void requireSame(Details wanted, Details found) throws SQLException {
    boolean same =
        wanted.isView()
            ? found.isView() && wanted.get("View Text").equals(found.get("View Text"))
            : found.get("Type").equals("EXTERNAL")
                && realPath(wanted.get("Location")).equals(realPath(found.get("Location")));
    if (!same) {
      throw new SQLException("Another table or view has that name here.");
    }
  }

  private static String locationClause(String location) throws SQLException {
    return "LOCATION " + Quoting.string(realPath(location));
  }

  /** DESCRIBE prints a location without escapes. */
  private static String realPath(String location) throws SQLException {
    if (location.matches("s3[an]?://.*")) {
      return location;
    } else if (!location.startsWith("file:")) {
      throw new SQLException(
          "Its location "
              + Quoting.name(location)
              + " is neither in S3 nor on a local or mounted file system.");
    }
    try {
      return Path.of(location.replaceFirst("^file:(//)?", "")).toRealPath().toString();
    } catch (IOException e) {
      throw new SQLException(
          "Its location " + Quoting.name(location) + " does not exist on this machine.", e);
    }
  }

  private interface Step {
    void run() throws SQLException;
  }

  private boolean attempt(String object, Step step) {
    try {
      step.run();
      skipped.remove(object);
      return true;
    } catch (SQLException e) {
      skipped.put(object, String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
      return false;
    }
  }

  private void executeUnder(Map<String, String> settings, String sql) throws SQLException {
    try {
      for (Map.Entry<String, String> setting : settings.entrySet()) {
        execute("SET " + setting.getKey() + "=" + Quoting.name(setting.getValue()));
      }
      execute(sql);
    } finally {
      for (String key : settings.keySet()) {
        execute("RESET " + key);
      }
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = tarn.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
    }
  }
}
