package dev.tarn.lake;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.tarn.api.BoundedStringType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.ColumnIds;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.StorageDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FileEncoding;
import dev.tarn.format.FormatContext;
import dev.tarn.format.RewriteCheck;
import dev.tarn.format.ScanFile;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.spi.TypedValue;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.storage.partition.FileFigures;
import dev.tarn.storage.partition.PartitionFilter;
import dev.tarn.table.Capability;
import dev.tarn.table.FixedPartition;
import dev.tarn.table.Placement;
import dev.tarn.table.Snapshot;
import dev.tarn.table.Table;
import dev.tarn.table.Verb;
import dev.tarn.value.CastMode;
import dev.tarn.value.Conversions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table whose rows are those of the files that its log names. */
public final class LakeTable implements Table {
  private final TableDefinition given;
  private final TableLog log;
  private final PathPolicy paths;
  private final Settings settings;
  private final FormatContext context;
  private final Supplier<LogVersion> version;
  private final Supplier<LogSnapshot> snapshot;
  private final Supplier<Placement> placement;

  /** The definition may have other columns than its log has yet. */
  public LakeTable(
      TableDefinition given,
      TableLog log,
      PathPolicy paths,
      Settings settings,
      Execution execution) {
    this.given = given;
    this.log = log;
    this.paths = paths;
    this.settings = settings;
    context = LakeAccess.context(settings, execution);
    version = Suppliers.memoize(() -> versionOf(given, settings));
    snapshot =
        Suppliers.memoize(() -> new LogSnapshot(given.location(), version.get(), paths, context));
    placement = Suppliers.memoize(() -> version.get().placement());
  }

  /** Returns the version that a definition has, or a draft of what the definition has changed. */
  static LogVersion versionOf(TableDefinition table, Settings settings) {
    LogVersion read = (LogVersion) requireNonNull(table.log());
    return read.shape().describes(table)
        ? read
        : read.altered(ColumnIds.forChange(read.shape().applyTo(table), table), settings);
  }

  @Override
  public TableDefinition definition() {
    return version.get().shape().applyTo(given);
  }

  @Override
  public boolean can(Capability capability) {
    return switch (capability) {
      case ADD_COLUMNS, RESHAPE_COLUMNS, DEFAULTS, KEEP_OLD_FILES -> true;
      case SHOW_PARTITION_VALUES ->
          given.requireStorage().provider().equalsIgnoreCase(StorageDefinition.DELTA)
              && !given.partitioning().isEmpty();
      case SET_SERDE,
          SET_PARTITION_SERDE,
          LOAD_DATA,
          SHOW_AS_SERDE,
          MANAGE_PARTITIONS,
          REPAIR,
          STATISTICS,
          SET_OPTIONS,
          OVERWRITE_IF_ABSENT ->
          false;
    };
  }

  @Override
  public FileEncoding encoding() {
    return version
        .get()
        .encodingOfNewFiles(
            placement.get().stored().stream().map(version.get().shape()::column).toList(), context);
  }

  @Override
  public void checkEncoding() {
    FileEncoding encoding = encoding();
    encoding.format().checkOptions(encoding.context());
    encoding.format().checkSchema(FileColumn.row(encoding.columns()), encoding.context());
  }

  @Override
  public Snapshot snapshot() {
    return snapshot.get();
  }

  @Override
  public long sizeInBytes(@Nullable PartitionDefinition partition) {
    return snapshot().files(PartitionFilter.ALL).mapToLong(file -> file.file().size()).sum();
  }

  @Override
  public ScanFile scanFile(AddedFile added) {
    return snapshot
        .get()
        .scanFile(
            new UncommittedFile(
                added.file(),
                version.get().partitionOf(added),
                placement.get(),
                version.get().partitionColumns()));
  }

  @Override
  public Optional<Placement> placement() {
    return Optional.of(placement.get());
  }

  @Override
  public FixedPartition fixedPartition(
      Map<String, @Nullable String> values, List<String> openColumns) {
    openColumns.forEach(this::partitionColumn);
    Map<Integer, TypedValue> byColumn = new HashMap<>();
    values.forEach(
        (name, text) -> {
          ColumnDefinition column = partitionColumn(name);
          DataType type = column.type().erased();
          String padded =
              text != null && column.type() instanceof BoundedStringType bounded && bounded.padded()
                  ? text
                      + " "
                          .repeat(
                              Math.max(0, bounded.length() - text.codePointCount(0, text.length())))
                  : text;
          byColumn.put(
              version.get().shape().columns().indexOf(column),
              new TypedValue(
                  type,
                  Conversions.converter(SimpleType.STRING, type, CastMode.ANSI, settings.zone())
                      .apply(padded)));
        });
    return new FixedPartition(
        byColumn, List.of(), byColumn.size() == placement.get().keys().size());
  }

  @Override
  public PartitionFilter overwrittenBy(FileChanges overwrite) {
    if (overwrite.mode() == FileChanges.Mode.OVERWRITE_WRITTEN) {
      Set<LogPartition> written =
          overwrite.added().stream().map(version.get()::partitionOf).collect(Collectors.toSet());
      return PartitionFilter.ALL.with(file -> written.contains(file.partition()));
    }
    return PartitionFilter.ALL.with(file -> isWithin(file, overwrite.fixed()));
  }

  @Override
  public Set<Integer> partitionSources() {
    return placement.get().keys().stream()
        .map(key -> version.get().shape().names().indexOf(key.column()))
        .collect(Collectors.toSet());
  }

  @Override
  public RewriteCheck rewriting() {
    return new RewriteCheck(Set.of(), true, 0, settings);
  }

  @Override
  public TableCommit beginWrite(Verb verb) {
    // Whether a MERGE replaces any file shows only later.
    version.get().requireWritable(verb == Verb.MERGE ? Verb.INSERT : verb);
    paths.recheck(given.location());
    checkEncoding();
    return TableCommit.logged(
        given, settings, new LogCommit(log, verb, new NewFiles(version.get(), encoding())));
  }

  private ColumnDefinition partitionColumn(String name) {
    return version.get().shape().columns().stream()
        .filter(
            column ->
                settings.sameName(column.name(), name) && placement.get().keyOf(column.name()) >= 0)
        .findFirst()
        .orElseThrow(
            () ->
                Condition.NON_PARTITION_COLUMN.error(
                    "The PARTITION clause names "
                        + Quoting.name(name)
                        + ", but "
                        + given.name().quoted()
                        + " is not partitioned by that column's own values."));
  }

  /**
   * A file from before a change of partitioning may hold rows both inside and outside the
   * partition.
   */
  private boolean isWithin(FileFigures file, Map<String, @Nullable Object> partition) {
    if (partition.entrySet().stream()
        .allMatch(fixed -> file.bounds(fixed.getKey()).isOnly(fixed.getValue()))) {
      return true;
    } else if (partition.entrySet().stream()
        .allMatch(fixed -> file.bounds(fixed.getKey()).allows(fixed.getValue()))) {
      throw Condition.INVALID_OPERATION.error(
          "A file of "
              + given.name().quoted()
              + " may hold rows of this partition among others, since it was written under another partitioning. Use DELETE and INSERT.");
    }
    return false;
  }
}
