package dev.tarn.lake.iceberg;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.Streams;
import com.google.common.util.concurrent.MoreExecutors;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.PartitionTransform;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.FieldIds;
import dev.tarn.format.FileEncoding;
import dev.tarn.format.FormatContext;
import dev.tarn.format.orc.OrcFormat;
import dev.tarn.format.registry.Formats;
import dev.tarn.lake.FileIndex;
import dev.tarn.lake.IdentifiedField;
import dev.tarn.lake.LakeAccess;
import dev.tarn.lake.LibraryErrors;
import dev.tarn.lake.LogChange;
import dev.tarn.lake.LogFolders;
import dev.tarn.lake.LogPartition;
import dev.tarn.lake.LogVersion;
import dev.tarn.lake.Shape;
import dev.tarn.setting.Settings;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.storage.commit.LogEntry;
import dev.tarn.store.DataFile;
import dev.tarn.store.Location;
import dev.tarn.store.WorkFolder;
import dev.tarn.table.FileColumns;
import dev.tarn.table.Placement;
import dev.tarn.table.Verb;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** One snapshot of an Iceberg table under one schema, or a draft of other metadata for it. */
final class IcebergVersion implements LogVersion {
  private final IcebergLog log;
  private final TableMetadata metadata;
  private final Schema schema;
  private final @Nullable Snapshot snapshot;
  private final @Nullable MetadataFile source;
  private final @Nullable Draft draft;
  private final Shape shape;
  private final RebasedFiles io;
  private final Map<Integer, IcebergPartitioning> specs = new HashMap<>();
  private final List<String> partitionColumns;
  private final Supplier<FileIndex<IcebergFile>> files = Suppliers.memoize(this::list);

  /**
   * What makes a draft.
   *
   * @param base null for a new table
   * @param edit applies to the base's metadata, or to later metadata with the same rules
   */
  record Draft(@Nullable IcebergVersion base, UnaryOperator<TableMetadata> edit) {}

  private IcebergVersion(
      IcebergLog log,
      TableMetadata metadata,
      Schema schema,
      @Nullable Snapshot snapshot,
      @Nullable MetadataFile source,
      @Nullable Draft draft) {
    this.log = log;
    this.metadata = metadata;
    this.schema = schema;
    this.snapshot = snapshot;
    this.source = source;
    this.draft = draft;
    io = log.files(metadata);
    shape =
        new Shape(
            IcebergSchema.columns(schema),
            metadata.lastColumnId(),
            IcebergRules.shownProperties(metadata),
            metadata.properties().get(IcebergRules.COMMENT));
    metadata
        .specs()
        .forEach(spec -> specs.put(spec.specId(), new IcebergPartitioning(spec, schema)));
    partitionColumns =
        current().fields().stream()
            .flatMap(field -> field.path().stream().limit(1))
            .distinct()
            .filter(
                column -> specs.values().stream().allMatch(spec -> spec.identityOf(column) >= 0))
            .toList();
  }

  static IcebergVersion of(IcebergLog log, MetadataFile source, TableMetadata metadata) {
    if (!metadata.encryptionKeys().isEmpty()
        || metadata.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
      throw LibraryErrors.refusal("read", log.location(), "is encrypted.");
    }
    String elsewhere = metadata.properties().get(TableProperties.WRITE_METADATA_LOCATION);
    if (elsewhere != null && !log.files(metadata).locate(elsewhere).equals(log.folder())) {
      throw LibraryErrors.refusal(
          "read",
          log.location(),
          "keeps its newer metadata in " + Quoting.name(elsewhere) + " (write.metadata.path).");
    }
    return new IcebergVersion(
        log, metadata, metadata.schema(), metadata.currentSnapshot(), source, null);
  }

  static IcebergVersion first(IcebergLog log, TableMetadata metadata) {
    return new IcebergVersion(
        log, metadata, metadata.schema(), null, null, new Draft(null, same -> metadata));
  }

  IcebergVersion edited(UnaryOperator<TableMetadata> edit) {
    TableMetadata next = LibraryErrors.checking(() -> edit.apply(metadata));
    return new IcebergVersion(
        log, next, next.schema(), next.currentSnapshot(), source, new Draft(this, edit));
  }

  IcebergVersion at(Snapshot past, Schema pastSchema) {
    return new IcebergVersion(log, metadata, pastSchema, past, source, null);
  }

  IcebergLog log() {
    return log;
  }

  TableMetadata metadata() {
    return metadata;
  }

  Schema schema() {
    return schema;
  }

  RebasedFiles io() {
    return io;
  }

  IcebergPartitioning partitioning(int specId) {
    return requireNonNull(specs.get(specId));
  }

  boolean hasNameMapping() {
    return metadata.properties().containsKey(TableProperties.DEFAULT_NAME_MAPPING);
  }

  /** An empty file is a damaged one, which a reader must meet. */
  DataFile dataFile(ContentFile<?> entry, String deletions) {
    Location location = io.locate(entry.location());
    return DataFile.logged(
        log.access().files().storeOf(location),
        location,
        Math.max(1, entry.fileSizeInBytes()),
        0,
        deletions);
  }

  @Override
  public long version() {
    return source == null ? NONE : source.number();
  }

  @Override
  public List<PartitionTransform> partitioning() {
    return current().described();
  }

  @Override
  public Shape shape() {
    return shape;
  }

  @Override
  public boolean isDraft() {
    return draft != null;
  }

  @Override
  public LogVersion altered(TableDefinition table, Settings settings) {
    return edited(IcebergRules.alteration(metadata, table, settings));
  }

  @Override
  public boolean startsFromRulesOf(LogVersion later) {
    IcebergVersion base = draft == null ? this : draft.base;
    return base != null && IcebergRules.areSame(base.metadata, ((IcebergVersion) later).metadata);
  }

  @Override
  public void requireWritable(Verb verb) {
    if (source != null && source.isOfCatalog() && io.isAtRecordedLocation()) {
      throw LibraryErrors.refusal(
          "write",
          log.location(),
          "belongs to another catalog, as the name "
              + Quoting.name(source.entry().name())
              + " shows, and that catalog would never see the commit. It is read-only here. Write through that catalog, or to a copy of the folder.");
    }
    IcebergRules.requireWritable(metadata, verb, log.location());
  }

  @Override
  public List<String> partitionColumns() {
    return partitionColumns;
  }

  @Override
  public FileIndex<IcebergFile> files(Settings settings) {
    return files.get();
  }

  @Override
  public FileEncoding encoding(
      String format, List<ColumnDefinition> columns, FormatContext context) {
    String mapping = metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    Set<Integer> withDefaults =
        TypeUtil.indexById(schema.asStruct()).values().stream()
            .filter(
                field ->
                    field.initialDefault() != null
                        && schema.asStruct().field(field.fieldId()) == null)
            .map(Types.NestedField::fieldId)
            .collect(Collectors.toSet());
    return new FileEncoding(
        format.equals("orc") ? new OrcFormat(false, true) : Formats.dataSource(format),
        LakeAccess.matchingExactly(context),
        FileColumns.of(columns),
        new FieldIds(
            IdentifiedField.fieldIds(columns),
            mapping == null ? null : new MappedNames(mapping, log.location()),
            withDefaults));
  }

  @Override
  public FileEncoding encodingOfNewFiles(List<ColumnDefinition> columns, FormatContext context) {
    return encoding(
        "parquet",
        columns,
        context.with(
            Map.of("compression", metadata.property(TableProperties.PARQUET_COMPRESSION, "zstd"))));
  }

  @Override
  public Placement placement() {
    return new Placement(
        shape.columns().stream()
            .filter(column -> column.type() != SimpleType.VOID)
            .map(ColumnDefinition::name)
            .toList(),
        current().keys(),
        shape.columns().stream()
            .flatMap(
                column ->
                    IcebergSchema.nullability(schema.findField(column.id()))
                        .checkInside(column)
                        .stream())
            .toList());
  }

  @Override
  public LogPartition partitionOf(AddedFile file) {
    return new LogPartition(metadata.defaultSpecId(), file.partitionValues());
  }

  @Override
  public Location folderOf(LogPartition partition) {
    Location folder = log.location().child("data");
    for (String name :
        Splitter.on('/')
            .omitEmptyStrings()
            .split(metadata.spec().partitionToPath(current().stored(partition)))) {
      folder = LogFolders.child(folder, name.replace("*", "%2A").replaceFirst("\\.$", "%2E"));
    }
    return folder;
  }

  @Override
  public LogEntry entry(LogChange change, WorkFolder staging) {
    IcebergVersion newest = (IcebergVersion) change.newest();
    TableMetadata before = newest == null ? metadata : newest.metadata;
    MetadataHolder holder =
        new MetadataHolder(log, draft == null ? before : draft.edit.apply(before));
    new SnapshotWriter(this, holder, change).write();
    MetadataFile previous = newest == null ? null : newest.source;
    Location target = MetadataFile.next(log.folder(), previous, holder.current());
    Location staged = staging.location().child(target.name());
    staging.files().writeBytes(staged, MetadataFile.bytesOf(holder.current(), target));
    return new LogEntry(
        staged,
        target,
        previous == null ? null : previous.entry().location(),
        holder.io().stage(staging));
  }

  private IcebergPartitioning current() {
    return partitioning(metadata.defaultSpecId());
  }

  /** Oldest first, so that rows come in the order in which they arrived. */
  private FileIndex<IcebergFile> list() {
    return new FileIndex<>(
        snapshot == null
            ? List.of()
            : LibraryErrors.reading(
                log.location(),
                () -> {
                  try (CloseableIterable<FileScanTask> tasks =
                      new MetadataHolder(log, metadata)
                          .table()
                          .newScan()
                          .useSnapshot(requireNonNull(snapshot).snapshotId())
                          .includeColumnStats()
                          .planWith(MoreExecutors.newDirectExecutorService())
                          .planFiles()) {
                    return Streams.stream(tasks)
                        .map(task -> new IcebergFile(this, task))
                        .sorted(
                            Comparator.<IcebergFile, Long>comparing(
                                    file -> file.entry().dataSequenceNumber())
                                .thenComparing(file -> file.file().location()))
                        .toList();
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                }));
  }
}
