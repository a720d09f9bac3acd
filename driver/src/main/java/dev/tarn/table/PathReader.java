package dev.tarn.table;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.StorageDefinition;
import dev.tarn.format.FileColumn;
import dev.tarn.format.Format;
import dev.tarn.format.FormatContext;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.journal.StableListings;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.store.Entry;
import dev.tarn.store.Location;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the files, columns and partitions at a path that no table describes yet. */
public final class PathReader {
  private static final StructType NO_COLUMNS = StructType.of();

  private final Warehouse warehouse;
  private final FileListing listing;
  private final Settings settings;
  private final Execution execution;
  private final Transaction transaction;
  private final Map<Request, PathSnapshot> opened = new ConcurrentHashMap<>();

  /** What the files at a new table's location say of its columns, options and partitions. */
  public record Inferred(
      StructType dataSchema,
      StructType partitionSchema,
      Map<String, String> detectedOptions,
      List<PartitionDefinition> partitions) {}

  private record Request(StorageDefinition storage, @Nullable StructType schema) {}

  PathReader(
      Warehouse warehouse,
      FileListing listing,
      Settings settings,
      Execution execution,
      Transaction transaction) {
    this.transaction = transaction;
    this.warehouse = warehouse;
    this.listing = listing;
    this.settings = settings;
    this.execution = execution;
  }

  /** Opens a file, a folder or a pattern. Its columns are inferred unless they are given. */
  public Snapshot open(
      String provider, String path, Map<String, String> options, @Nullable StructType schema) {
    return snapshot(provider, path, options, schema);
  }

  /** Returns the options with which {@link #open} reads a path: those given, and those detected. */
  public Map<String, String> optionsOf(
      String provider, String path, Map<String, String> options, @Nullable StructType schema) {
    return snapshot(provider, path, options, schema).context().options();
  }

  private PathSnapshot snapshot(
      String provider, String path, Map<String, String> options, @Nullable StructType schema) {
    StorageDefinition storage =
        new StorageDefinition(provider, warehouse.paths().resolve(path), options, null);
    return opened.computeIfAbsent(
        new Request(storage, schema),
        request -> {
          FormatContext given = TableFormats.context(storage, Map.of(), settings, execution);
          TableFormats.of(storage).checkOptions(given);
          FolderLayout layout = discover(storage.location(), given, true);
          return read(storage, given.with(detect(storage, given, layout, schema)), layout, schema);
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
      return new Inferred(declared, NO_COLUMNS, Map.of(), List.of());
    }
    Map<String, String> detected = detect(storage, given, layout, declared);
    PathSnapshot found = read(storage, given.with(detected), layout, declared);
    if (found.format().isPositional()
        && !found.fileColumns().equals(FileColumn.of(found.dataSchema()))) {
      throw Condition.INVALID_OPERATION.error(
          "The files at "
              + storage.location().quoted()
              + " repeat a partition column among their own. Set the option `recursiveFileLookup`"
              + " to read it from the files, or list the columns and give that one another name.");
    }
    return new Inferred(found.dataSchema(), found.partitionSchema(), detected, found.partitions());
  }

  private Map<String, String> detect(
      StorageDefinition storage,
      FormatContext given,
      FolderLayout layout,
      @Nullable StructType declared) {
    StructType known =
        declared == null ? NO_COLUMNS : read(storage, given, layout, declared).dataSchema();
    return layout.files().isEmpty()
        ? Map.of()
        : TableFormats.of(storage).detectOptions(layout.files(), known, given);
  }

  private FolderLayout discover(Location location, FormatContext context, boolean mustExist) {
    transaction.requireNoWritesAt(listing.fixedPart(location), null);
    FileChoice choice = new FileChoice(context);
    Location base = choice.basePath().map(warehouse.paths()::resolve).orElse(null);
    if (base != null && !base.contains(location)) {
      throw Condition.INVALID_OPTIONS.error(
          "The option `basePath` must name a folder above " + location.quoted() + ".");
    }
    StableListings.Listing<FolderLayout> discovery =
        StableListings.Listing.of(
            listing.fixedPart(location),
            () -> {
              List<Entry> matches = listing.matches(location);
              if (matches.isEmpty() && mustExist) {
                throw Condition.PATH_NOT_FOUND.error(
                    "There is nothing at " + Quoting.name(location.uri()) + ". Check the path.");
              }
              return FolderLayout.discover(matches, base, choice, listing, execution);
            });
    return warehouse.listings(execution).list(catalog -> discovery);
  }

  private PathSnapshot read(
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
                                + Quoting.name(storage.location().uri())
                                + " tells what the columns are. Check the path, or list the"
                                + " columns."));
    return new PathSnapshot(
        listing.fixedPart(storage.location()),
        format,
        context,
        layout,
        fileSchema,
        partitionSchema);
  }
}
