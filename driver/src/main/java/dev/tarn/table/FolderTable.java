package dev.tarn.table;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructType;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.FileEncoding;
import dev.tarn.format.Format;
import dev.tarn.format.FormatContext;
import dev.tarn.format.RewriteCheck;
import dev.tarn.format.ScanFile;
import dev.tarn.format.SkippedFiles;
import dev.tarn.format.registry.Formats;
import dev.tarn.setting.Settings;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.storage.partition.PartitionFilter;
import dev.tarn.storage.partition.PartitionValues;
import dev.tarn.store.DataFile;
import dev.tarn.store.Entry;
import dev.tarn.store.Location;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table whose rows are whatever data files its folders hold. */
record FolderTable(TableDefinition definition, TableListings listings, FormatContext context)
    implements Table {
  /** The data sources whose files can be read with columns that they were not written with. */
  private static final Set<String> EVOLVING = Set.of("csv", "json", "parquet", "orc");

  @Override
  public boolean can(Capability capability) {
    return switch (capability) {
      case ADD_COLUMNS, RESHAPE_COLUMNS, DEFAULTS ->
          definition.isHive()
              || Formats.shortName(definition.requireStorage().provider())
                  .filter(EVOLVING::contains)
                  .isPresent();
      case SET_SERDE, SET_PARTITION_SERDE, LOAD_DATA, SHOW_AS_SERDE -> definition.isHive();
      case MANAGE_PARTITIONS, REPAIR, STATISTICS, SET_OPTIONS, OVERWRITE_IF_ABSENT -> true;
      case KEEP_OLD_FILES, SHOW_PARTITION_VALUES -> false;
    };
  }

  @Override
  public FileEncoding encoding() {
    return new FileEncoding(format(), context, FileColumns.of(definition.dataColumns()));
  }

  @Override
  public void checkEncoding() {
    Format format = format();
    if (new FileChoice(context).isRecursive() && definition.isPartitioned()) {
      throw FileChoice.recursiveWithPartitions();
    }
    new SkippedFiles(context);
    context.maxRecordsPerFile();
    format.checkOptions(context);
    format.checkSchema(
        new StructType(definition.dataColumns().stream().map(ColumnDefinition::field).toList())
            .erased(),
        context);
  }

  @Override
  public FolderSnapshot snapshot() {
    return new FolderSnapshot(this);
  }

  @Override
  public long sizeInBytes(@Nullable PartitionDefinition partition) {
    return (partition == null
            ? snapshot().files(PartitionFilter.ALL).map(ScanFile::file)
            : snapshot().filesOf(partition).stream())
        .mapToLong(DataFile::size)
        .sum();
  }

  @Override
  public ScanFile scanFile(AddedFile added) {
    PartitionValues codec = PartitionValues.of(definition, context.settings());
    return new ScanFile(
        added.file(),
        encoding(),
        codec.parse(codec.key(added.partitionValues()), added.file().location()));
  }

  @Override
  public Optional<Placement> placement() {
    return Optional.empty();
  }

  @Override
  public FixedPartition fixedPartition(
      Map<String, @Nullable String> values, List<String> openColumns) {
    Settings settings = context.settings();
    PartitionSpec spec = PartitionSpec.of(definition, values, settings);
    openColumns.forEach(column -> PartitionSpec.indexOf(definition, column, settings));
    return spec.forInsert(values.size() + openColumns.size(), settings);
  }

  @Override
  public PartitionFilter overwrittenBy(FileChanges overwrite) {
    PartitionValues codec = PartitionValues.of(definition, context.settings());
    List<String> fixed = overwrite.staticKey();
    Set<List<String>> written =
        overwrite.added().stream()
            .map(added -> codec.key(added.partitionValues()))
            .collect(Collectors.toSet());
    return new PartitionFilter(
        overwrite.mode() == FileChanges.Mode.OVERWRITE_WRITTEN
            ? values -> written.contains(codec.key(values))
            : values -> codec.key(values.subList(0, fixed.size())).equals(fixed),
        Map.of());
  }

  @Override
  public Set<Integer> partitionSources() {
    return IntStream.range(definition.dataColumns().size(), definition.columns().size())
        .boxed()
        .collect(Collectors.toSet());
  }

  @Override
  public RewriteCheck rewriting() {
    Set<String> spare = new HashSet<>(definition.history().retiredNames());
    definition.partitionColumns().forEach(column -> spare.add(column.storedName()));
    return new RewriteCheck(spare, false, definition.history().nextPosition(), context.settings());
  }

  @Override
  public TableCommit beginWrite(Verb verb) {
    Location location = definition.location();
    String name =
        definition.name().table().contains("/")
            ? Quoting.name(location.uri())
            : definition.name().quoted();
    FileListing listing = listings.files();
    if (new FileChoice(context).isFiltering()) {
      throw Condition.INVALID_OPERATION.error(
          name
              + " reads only the files that its options choose, so it cannot be written. Write"
              + " through a table without those options.");
    } else if (!listing.fixedPart(location).equals(location)
        || listing.matches(location).stream().anyMatch(Entry::isFile)) {
      throw Condition.INVALID_OPERATION.error(
          "The location of "
              + name
              + " is a single file or a pattern, so it cannot be written. Use a folder.");
    }
    listing.logs().requireWritable(location);
    return TableCommit.of(definition, context.settings());
  }

  private Format format() {
    return TableFormats.of(definition.requireStorage());
  }
}
