package dev.tarn.storage;

import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.catalog.metastore.MetastoreAddress;
import dev.tarn.catalog.metastore.Migration;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.storage.commit.Coordinator;
import dev.tarn.storage.commit.StagingFolders;
import dev.tarn.storage.disk.Disk;
import dev.tarn.storage.disk.DiskEntry;
import dev.tarn.storage.disk.FileTree;
import dev.tarn.storage.disk.LocalDisk;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;

/**
 * A handle on a warehouse: its catalog, and the files that the catalog describes. Each method that
 * changes anything does so wholly or not at all. Any thread may use it.
 */
public final class Warehouse implements AutoCloseable {
  private final OpenWarehouse shared;
  private final Metastore metastore;
  private final AtomicBoolean closed = new AtomicBoolean();

  private Warehouse(OpenWarehouse shared) {
    this.shared = shared;
    metastore = shared.metastore;
  }

  /** Opens the warehouse in a folder, making it if there is none, and recovers from any crash. */
  public static Warehouse open(Path folder, Settings settings) {
    return open(folder, settings, new LocalDisk());
  }

  /** The disk serves every handle on the warehouse that is opened while this one is. */
  static Warehouse open(Path folder, Settings settings, Disk disk) {
    Warehouse warehouse =
        new Warehouse(OpenWarehouse.acquire(folder, MetastoreAddress.of(settings), disk));
    try {
      warehouse.shared.coordinator.recover();
      return warehouse;
    } catch (RuntimeException e) {
      warehouse.close();
      throw e;
    }
  }

  /** Moves the catalog of an existing warehouse to PostgreSQL, or back into its folder. */
  public static void migrate(Path folder, Settings settings, boolean toPostgres) {
    Path root = new FileTree(new LocalDisk()).realPath(folder.toAbsolutePath().normalize());
    Migration migration = new Migration(root, MetastoreAddress.of(settings));
    if (toPostgres) {
      migration.toPostgres();
    } else {
      migration.toWarehouse();
    }
  }

  public Path root() {
    return shared.root;
  }

  public List<DatabaseDefinition> databases() {
    return metastore.read(catalog -> catalog.databases().all());
  }

  public Optional<DatabaseDefinition> database(String name) {
    return metastore.read(catalog -> catalog.databases().find(name));
  }

  public DatabaseDefinition requireDatabase(String name) {
    return metastore.read(catalog -> catalog.databases().require(name));
  }

  public List<String> tableNames(String database) {
    return metastore.read(catalog -> catalog.tables().names(database));
  }

  public List<TableDefinition> tables(String database) {
    return metastore.read(catalog -> catalog.tables().in(database));
  }

  public Optional<TableDefinition> table(TableName name) {
    return metastore.read(catalog -> catalog.tables().find(name));
  }

  /** Returns the registered partitions whose keys start with these values. */
  public List<PartitionDefinition> partitions(TableDefinition table, List<String> leadingKey) {
    return metastore.read(catalog -> catalog.partitions().startingWith(table, leadingKey));
  }

  /** Returns the operations on registered partitions. */
  public Partitions partitions() {
    return new Partitions(shared.coordinator, shared.ownership);
  }

  public Path defaultLocation(String database) {
    return PathPolicy.child(root(), database.toLowerCase(Locale.ROOT) + ".db");
  }

  public Path defaultLocation(TableName table) {
    return metastore.read(catalog -> TableOperations.defaultLocation(catalog, table));
  }

  /** Returns whether the database was made. */
  public boolean createDatabase(DatabaseDefinition database, boolean ifNotExists) {
    return databaseOperations().create(database, ifNotExists);
  }

  public void alterDatabase(String name, UnaryOperator<DatabaseDefinition> alteration) {
    boolean stored = false;
    while (!stored) {
      DatabaseDefinition before = requireDatabase(name);
      DatabaseDefinition after = alteration.apply(before);
      stored =
          metastore.write(
              catalog -> {
                boolean unchanged = catalog.databases().require(name).equals(before);
                if (unchanged) {
                  catalog.databases().put(after);
                }
                return unchanged;
              });
    }
  }

  public void dropDatabase(String name, boolean cascade) {
    databaseOperations().drop(name, cascade);
  }

  /**
   * Stores a table or a view, giving ids to its columns. It returns nothing if IF NOT EXISTS found
   * the name taken.
   */
  public Optional<TableDefinition> createTable(TableDefinition table, CreateMode mode) {
    return shared.coordinator.run(change -> shared.tables.planCreation(change, table, mode, null));
  }

  /**
   * Throws what creating a table with rows would, before the rows are computed. It returns whether
   * there is anything to do.
   */
  public boolean checkCreation(TableDefinition table, CreateMode mode) {
    return shared.coordinator.rehearse(
        change -> {
          boolean skipped =
              TableOperations.checkName(change.catalog(), table, mode).isPresent()
                  && mode == CreateMode.IF_NOT_EXISTS;
          shared.tables.planCreation(change, table, mode, Map.of());
          return !skipped;
        });
  }

  /**
   * Changes a definition, giving ids to new columns and fields.
   *
   * @param alteration is applied again if another connection changed the table first
   */
  public TableDefinition alterTable(TableName name, UnaryOperator<TableDefinition> alteration) {
    return shared.tables.alter(name, alteration);
  }

  public void renameTable(TableDefinition table, TableName to) {
    shared.tables.rename(table, to);
  }

  public void dropTable(TableDefinition table) {
    shared.tables.drop(table);
  }

  /** Stores new statistics for registered partitions. */
  public void alterPartitions(TableDefinition table, List<PartitionDefinition> partitions) {
    partitions().update(table, partitions);
  }

  /** Returns the staging folders directly in these folders that no operation accounts for. */
  public List<Path> abandonedStaging(Set<Path> folders) {
    FileTree files = PathPolicy.unrestricted(this).files();
    List<Path> found =
        folders.stream()
            .filter(files::isFolder)
            .flatMap(folder -> files.list(folder).stream())
            .map(DiskEntry::path)
            .filter(StagingFolders::isStaging)
            .toList();
    List<String> running =
        metastore.read(catalog -> catalog.operations().all((id, expiry, definition) -> id));
    return found.stream()
        .filter(
            staging ->
                running.stream().noneMatch(id -> StagingFolders.belongsTo(staging, id))
                    && files.exists(staging))
        .sorted()
        .toList();
  }

  /**
   * Uses up {@code count} of an identity column's values for good, and returns how many were used
   * before.
   */
  public long reserveIdentityValues(TableDefinition table, ColumnDefinition column, int count) {
    return metastore.write(
        catalog -> catalog.tables().advanceCounter(catalog.tables().current(table), column, count));
  }

  public long usedIdentityValues(TableDefinition table, ColumnDefinition column) {
    return metastore.read(catalog -> catalog.tables().counter(table, column));
  }

  /** Gives back the last values reserved, unless others have been reserved since. */
  public void returnIdentityValues(
      TableDefinition table, ColumnDefinition column, long firstUnused, long end) {
    metastore.writeLazily(
        catalog -> catalog.tables().rewindCounter(table, column, end, firstUnused));
  }

  /**
   * Begins a write.
   *
   * @param versionsRead by table id, the version of the files that the statement has read by the
   *     time it commits
   */
  public Staging stage(Execution execution, Map<Long, Long> versionsRead) {
    return new Staging(
        shared.coordinator.begin(execution),
        shared.files,
        shared.ownership,
        shared.tables,
        versionsRead);
  }

  /** Returns a place for files that all who share the warehouse can reach. */
  public Scratch scratch() {
    return new Scratch(
        shared.coordinator.begin(new Execution()), shared.files, root().resolve(Metastore.FOLDER));
  }

  /** Removes the folder from which LOAD DATA has moved files, if nothing else is in it. */
  public void removeIfEmpty(Path folder) {
    shared.coordinator.removeIfEmpty(folder);
  }

  /** Returns a listing of files that no write overlapped. */
  public <T> T listConsistently(Execution execution, Coordinator.Lister<T> lister) {
    return shared.coordinator.listConsistently(execution, lister);
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      shared.release();
    }
  }

  FileTree files() {
    return shared.files;
  }

  private DatabaseOperations databaseOperations() {
    return new DatabaseOperations(shared.coordinator, shared.ownership, shared.tables);
  }
}
