package dev.tarn.table;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.StorageDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FileSource;
import dev.tarn.format.Format;
import dev.tarn.format.FormatContext;
import dev.tarn.format.PartitionFilter;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.storage.FileListing;
import dev.tarn.storage.PathPolicy;
import dev.tarn.storage.Staging;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.commit.Coordinator;
import dev.tarn.storage.disk.DiskEntry;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Opens tables and paths for one run of a statement, in which all reads of one table see the same
 * files.
 */
public final class FileSources {
  private static final StructType NO_COLUMNS = StructType.of();

  private final Warehouse warehouse;
  private final PathPolicy policy;
  private final Settings settings;
  private final Execution execution;
  private final FileListing listing;
  private final Map<Long, Long> filesVersions = new ConcurrentHashMap<>();
  private final Map<PathRequest, FileSource> paths = new ConcurrentHashMap<>();

  /** What the files at a new table's location say of its columns and options. */
  public record Inferred(
      StructType dataSchema, StructType partitionSchema, Map<String, String> detectedOptions) {}

  private record PathRequest(StorageDefinition storage, @Nullable StructType schema) {}

  public FileSources(
      Warehouse warehouse, PathPolicy policy, Settings settings, Execution execution) {
    this.warehouse = warehouse;
    this.policy = policy;
    this.settings = settings;
    this.execution = execution;
    listing = new FileListing(policy, execution);
  }

  /** Returns sources that list files anew, where these keep what they have seen. */
  public FileSources refreshed() {
    return new FileSources(warehouse, policy, settings, execution);
  }

  public FileSource of(TableDefinition table) {
    return source(table);
  }

  /** Opens a file, a folder or a pattern. Its columns are inferred unless they are given. */
  public FileSource at(
      String provider, String path, Map<String, String> options, @Nullable StructType schema) {
    StorageDefinition storage =
        new StorageDefinition(provider, policy.resolve(path), options, null);
    return paths.computeIfAbsent(
        new PathRequest(storage, schema),
        request -> {
          FormatContext context = TableFormats.context(storage, Map.of(), settings, execution);
          TableFormats.of(storage).checkOptions(context);
          return open(storage, context, discover(storage.location(), context, true), schema);
        });
  }

  /**
   * Examines the files at a new table's location.
   *
   * @param declared the columns that the statement lists, if it does; those that name partition
   *     folders become partition columns
   */
  public Inferred infer(
      StorageDefinition storage, Map<String, String> properties, @Nullable StructType declared) {
    FormatContext given = TableFormats.context(storage, properties, settings, execution);
    FolderLayout layout;
    try {
      layout = discover(storage.location(), given, false);
    } catch (TarnException e) {
      if (declared == null || !FolderLayout.isConflict(e)) {
        throw e;
      }
      // A table with declared columns takes only the folders that fit them.
      return new Inferred(declared, NO_COLUMNS, Map.of());
    }
    StructType known =
        declared == null ? NO_COLUMNS : open(storage, given, layout, declared).dataSchema();
    Format format = TableFormats.of(storage);
    Map<String, String> detected =
        layout.files().isEmpty() ? Map.of() : format.detectOptions(layout.files(), known, given);
    Map<String, String> options = new HashMap<>(given.options());
    options.putAll(detected);
    PathSource source =
        open(storage, new FormatContext(options, settings, execution), layout, declared);
    if (format.isPositional() && !source.fileColumns().equals(FileColumn.of(source.dataSchema()))) {
      throw Condition.INVALID_OPERATION.error(
          "The files at "
              + Quoting.name(storage.location().toString())
              + " repeat a partition column among their own. Set the option `recursiveFileLookup` to read it from the files, or list the columns and give that one another name.");
    }
    return new Inferred(source.dataSchema(), source.partitionSchema(), detected);
  }

  /** Returns the size of the data files of a table, or of one of its partitions. */
  public long sizeInBytes(TableDefinition table, @Nullable PartitionDefinition partition) {
    return partition != null
        ? source(table).sizeOf(partition)
        : source(table).scan(PartitionFilter.ALL).files().stream()
            .mapToLong(entry -> entry.file().size())
            .sum();
  }

  /** Returns the partitions that a table's folders spell, registered or not. */
  public List<PartitionDefinition> partitionFolders(TableDefinition table) {
    return list(
        table,
        (catalog, claims) -> {
          claims.requireSettled(table.location());
          return () -> new PartitionFolders(table, listing, settings).stream().toList();
        });
  }

  /** Refuses the options of a new table that choose files wrongly. */
  public void checkFileOptions(TableDefinition table) {
    if (new FileChoice(context(table)).isRecursive() && table.isPartitioned()) {
      throw FileChoice.recursiveWithPartitions();
    }
  }

  /** Tells the creator of a table why it is empty although its folder is not. */
  public void warnOfUnregisteredPartitions(TableDefinition table) {
    if (table.isPartitioned()
        && PartitionGuard.usesCatalog(table, settings)
        && new PartitionFolders(table, listing, settings).stream().findAny().isPresent()
        && warehouse.partitions(table, List.of()).isEmpty()) {
      execution.warn(
          Condition.PARTITIONS_NOT_FOUND,
          "The location of "
              + table.name().quoted()
              + " has partition folders, which are not read until they are registered. Run MSCK REPAIR TABLE "
              + table.name().quoted()
              + ".");
    }
  }

  /**
   * Begins a write. An overwrite fails if its table has changed since this statement read it, and
   * so loses nobody's rows.
   */
  public Staging stage() {
    return warehouse.stage(execution, filesVersions);
  }

  public FileListing listing() {
    return listing;
  }

  public FormatContext context(TableDefinition table) {
    return TableFormats.context(table.requireStorage(), table.properties(), settings, execution);
  }

  /**
   * Lists some of a table's files, provided that the table is as this statement has seen it so far.
   */
  <T> T list(TableDefinition table, Coordinator.Lister<T> lister) {
    record Versioned<T>(long version, T listing) {}
    Versioned<T> result =
        warehouse.listConsistently(
            execution,
            (catalog, claims) -> {
              long version = catalog.tables().filesVersion(catalog.tables().current(table));
              Supplier<T> rest = lister.prepare(catalog, claims);
              return () -> new Versioned<>(version, rest.get());
            });
    if (filesVersions.computeIfAbsent(table.id(), id -> result.version) != result.version) {
      throw Condition.CONCURRENT_CHANGE.error(
          "The table "
              + table.name().quoted()
              + " was written between two of this statement's reads of it. Run the statement again.");
    }
    return result.listing;
  }

  private TableSource source(TableDefinition table) {
    return new TableSource(this, table, listing, context(table));
  }

  private FolderLayout discover(Path location, FormatContext context, boolean mustExist) {
    FileChoice choice = new FileChoice(context);
    Path base = choice.basePath().map(policy::resolve).orElse(null);
    if (base != null && !location.startsWith(base)) {
      throw Condition.INVALID_OPTIONS.error(
          "The option `basePath` must name a folder above "
              + Quoting.name(location.toString())
              + ".");
    }
    return warehouse.listConsistently(
        execution,
        (catalog, claims) -> {
          claims.requireSettled(listing.fixedPart(location));
          return () -> {
            List<DiskEntry> matches = listing.matches(location);
            if (matches.isEmpty() && mustExist) {
              throw Condition.PATH_NOT_FOUND.error(
                  "There is nothing at "
                      + Quoting.name(PathPolicy.uri(location))
                      + ". Check the path.");
            }
            return FolderLayout.discover(matches, base, choice, listing, execution);
          };
        });
  }

  private PathSource open(
      StorageDefinition storage,
      FormatContext context,
      FolderLayout layout,
      @Nullable StructType declared) {
    Format format = TableFormats.of(storage);
    StructType partitionSchema =
        layout.partitionSchema(declared == null ? NO_COLUMNS : declared, settings);
    StructType fileSchema =
        declared != null
            ? new StructType(
                declared.fields().stream()
                    .filter(field -> !partitionSchema.fields().contains(field))
                    .toList())
            : format
                .inferSchema(layout.files(), context)
                .orElseThrow(
                    () ->
                        Condition.UNABLE_TO_INFER_SCHEMA.error(
                            "No "
                                + format.name()
                                + " data at "
                                + Quoting.name(PathPolicy.uri(storage.location()))
                                + " tells what the columns are. Check the path, or list the columns."));
    return new PathSource(
        listing.fixedPart(storage.location()),
        format,
        context,
        layout,
        fileSchema,
        partitionSchema);
  }
}
