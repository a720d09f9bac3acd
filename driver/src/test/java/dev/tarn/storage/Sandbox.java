package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.setting.Settings;
import dev.tarn.store.FileTree;
import dev.tarn.store.StagingFolders;
import dev.tarn.store.local.LocalPaths;
import dev.tarn.store.local.LocalStore;
import dev.tarn.testing.Postgres;
import dev.tarn.testing.Queries;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** A folder with a warehouse in it, on a disk that a test can watch, and a connection to it. */
final class Sandbox implements AutoCloseable {
  /** Injected faults would fill the build's log with warnings. */
  private static final Logger RECOVERY = Logger.getLogger("dev.tarn.storage.journal");

  static {
    RECOVERY.setUseParentHandlers(false);
  }

  final Path folder;
  final Path root;
  final WatchedDisk disk = new WatchedDisk();
  final Warehouse warehouse;
  final Connection connection;

  Sandbox(Path folder) throws IOException, SQLException {
    this.folder = folder.toRealPath();
    root = this.folder.resolve("warehouse");
    warehouse = Warehouse.open(LocalPaths.location(root), Settings.DEFAULTS, null, disk);
    connection = connect(root);
  }

  static Connection connect(Path root) throws SQLException {
    return DriverManager.getConnection("jdbc:tarn:" + root);
  }

  /** Runs statements in which {@code ~} stands for the sandbox's folder. */
  void execute(String... statements) throws SQLException {
    for (String sql : statements) {
      Queries.execute(connection, sql.replace("~", folder.toString()));
    }
  }

  List<String> query(String sql) throws SQLException {
    return Queries.query(connection, sql.replace("~", folder.toString()));
  }

  Path write(String path, String content) throws IOException {
    Path file = folder.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content);
  }

  /** Opens the warehouse again, as the next connection would. */
  void reopen() {
    open(root).close();
  }

  static Warehouse open(Path root) {
    return Warehouse.open(LocalPaths.location(root), Settings.DEFAULTS, null);
  }

  static void deleteTree(Path top) {
    new FileTree(LocalStore.INSTANCE).deleteTree(LocalPaths.location(top));
  }

  /**
   * Returns the catalog, and each file's folder and content. File names are left out, since they
   * are random.
   */
  List<String> state() throws IOException {
    List<String> lines = new ArrayList<>(files(folder));
    for (DatabaseDefinition database : warehouse.databases()) {
      lines.add("database " + database.name());
      for (TableDefinition table : warehouse.tables(database.name())) {
        lines.add(
            table.name().quoted() + " " + table.schema().simpleString() + " " + table.storage());
        warehouse
            .partitions(table, List.of())
            .forEach(partition -> lines.add(partition.toString()));
      }
    }
    return lines;
  }

  static List<String> files(Path top) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path file : walk(top)) {
      if (Files.isRegularFile(file) && !file.getParent().endsWith("_tarn")) {
        lines.add(
            top.relativize(file.getParent())
                + ": "
                + Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    lines.sort(null);
    return lines;
  }

  void assertNothingLeftOver() throws IOException, SQLException {
    assertThat(walk(folder)).map(LocalPaths::location).noneMatch(StagingFolders::isStaging);
    assertThat(onMetastore(root, "SELECT id FROM operations")).isEmpty();
  }

  /** Runs SQL on the metastore itself, and returns any rows. */
  static List<String> onMetastore(Path root, String sql) throws SQLException {
    try (Connection store =
            Postgres.URL != null
                ? Postgres.connect(root)
                : DriverManager.getConnection("jdbc:sqlite:" + Metastore.fileOf(root));
        Statement statement = store.createStatement()) {
      return statement.execute(sql) ? Queries.rows(statement.getResultSet()) : List.of();
    }
  }

  /** Looks at a copy of the metastore, which leaves its own recovery to the next connection. */
  static int unfinishedCommits(Path root) throws IOException, SQLException {
    Path copy = Files.createDirectory(root.resolveSibling("copy"));
    copyTree(root.resolve("_tarn"), copy.resolve("_tarn"));
    int count =
        onMetastore(copy, "SELECT id FROM operations WHERE definition LIKE '%\"kind\"%'").size();
    deleteTree(copy);
    return count;
  }

  static List<Path> walk(Path top) throws IOException {
    try (Stream<Path> paths = Files.walk(top)) {
      return paths.toList();
    }
  }

  static Path copyTree(Path from, Path to) throws IOException {
    for (Path path : walk(from)) {
      Files.copy(path, to.resolve(from.relativize(path)));
    }
    return to;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
    warehouse.close();
  }
}
