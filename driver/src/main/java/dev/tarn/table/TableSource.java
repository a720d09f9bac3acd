package dev.tarn.table;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructType;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.FileScan;
import dev.tarn.format.FileSource;
import dev.tarn.format.Format;
import dev.tarn.format.FormatContext;
import dev.tarn.format.PartitionFilter;
import dev.tarn.storage.DataFile;
import dev.tarn.storage.FileListing;
import dev.tarn.storage.disk.DiskEntry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of a table in the catalog. Partitions are chosen before any of their folders is listed.
 */
final class TableSource implements FileSource {
  private static final int MOST_LOOKUPS = 1000;

  private final FileSources sources;
  private final TableDefinition table;
  private final FileListing listing;
  private final FormatContext context;

  TableSource(
      FileSources sources, TableDefinition table, FileListing listing, FormatContext context) {
    this.sources = sources;
    this.table = table;
    this.listing = listing;
    this.context = context;
  }

  @Override
  public StructType schema() {
    return table.schema();
  }

  @Override
  public int partitionColumnCount() {
    return table.partitionColumns().size();
  }

  @Override
  public boolean isReadByHive() {
    return TableFormats.usesHiveCode(table.requireStorage());
  }

  @Override
  public Path location() {
    return listing.fixedPart(table.location());
  }

  @Override
  public FileScan scan(PartitionFilter filter) {
    Format format = TableFormats.of(table.requireStorage());
    FileChoice choice = new FileChoice(context);
    List<DataType> types =
        table.partitionColumns().stream().map(column -> column.type().erased()).toList();
    List<List<FileScan.Entry>> groups =
        sources.list(
            table,
            (catalog, claims) -> {
              claims.requireSettled(location());
              if (!table.isPartitioned()) {
                return () ->
                    List.of(entries(choice.choose(unpartitionedEntries(choice)), List.of()));
              } else if (choice.isRecursive()) {
                throw FileChoice.recursiveWithPartitions();
              } else if (!PartitionGuard.usesCatalog(table, context.settings())) {
                return () ->
                    list(
                        new PartitionFolders(table, listing, context.settings()).stream().toList(),
                        filter,
                        choice);
              }
              List<PartitionDefinition> partitions =
                  leadingKeys(filter).stream()
                      .flatMap(key -> catalog.partitions().startingWith(table, key).stream())
                      .toList();
              partitions.stream()
                  .map(PartitionDefinition::location)
                  .filter(folder -> !folder.startsWith(table.location()))
                  .forEach(claims::requireSettled);
              return () -> list(partitions, filter, choice);
            });
    return new FileScan(
        format,
        context,
        FileColumns.of(table),
        types,
        groups.stream().flatMap(List::stream).toList(),
        groups.size());
  }

  /** Returns the bytes in the folder of one partition. */
  long sizeOf(PartitionDefinition partition) {
    return sources.list(
        table,
        (catalog, claims) -> {
          claims.requireSettled(partition.location());
          return () ->
              new FileChoice(context)
                  .choose(listing.contents(partition.location())).stream()
                      .mapToLong(DataFile::size)
                      .sum();
        });
  }

  /** Returns the ranges of the partition index that hold all partitions that can pass. */
  private List<List<String>> leadingKeys(PartitionFilter filter) {
    PartitionValues codec = PartitionValues.of(table, context.settings());
    List<List<String>> keys = List.of(List.of());
    for (int i = 0; i < partitionColumnCount(); i++) {
      int column = i;
      List<Object> candidates = filter.candidates().get(column);
      if (candidates == null
          || !hasOneSpelling(table.partitionColumns().get(column).type())
          || (long) keys.size() * candidates.size() > MOST_LOOKUPS) {
        break;
      }
      List<String> texts =
          candidates.stream().map(value -> codec.print(column, value)).distinct().toList();
      keys =
          keys.stream()
              .flatMap(
                  key ->
                      texts.stream()
                          .map(text -> Stream.concat(key.stream(), Stream.of(text)).toList()))
              .toList();
    }
    return keys;
  }

  /**
   * Equal values of other types may print differently, such as the two zeros, or a timestamp in two
   * zones.
   */
  private static boolean hasOneSpelling(DataType type) {
    return type.isIntegral()
        || type.kind() == DataType.Kind.STRING
        || type == SimpleType.DATE
        || type == SimpleType.BOOLEAN;
  }

  private List<List<FileScan.Entry>> list(
      List<PartitionDefinition> partitions, PartitionFilter filter, FileChoice choice) {
    PartitionValues codec = PartitionValues.of(table, context.settings());
    List<List<FileScan.Entry>> groups = new ArrayList<>();
    for (PartitionDefinition partition : partitions) {
      List<@Nullable Object> values = codec.parse(partition.values(), partition.location());
      if (filter.test().test(values)) {
        groups.add(entries(choice.choose(listing.contents(partition.location())), values));
      }
    }
    return groups;
  }

  private List<DiskEntry> unpartitionedEntries(FileChoice choice) {
    List<DiskEntry> found = new ArrayList<>();
    for (DiskEntry entry : listing.contents(table.location())) {
      if (!entry.isFolder()) {
        found.add(entry);
      } else if (choice.isRecursive()) {
        listing.filesUnder(entry.path()).forEach(found::add);
      } else if (listing.filesUnder(entry.path()).anyMatch(choice::accepts)) {
        reportSubfolder(entry);
      }
    }
    return found;
  }

  /**
   * Partition folders hold a column that the table lacks, so neither reading nor skipping them
   * would be right.
   */
  private void reportSubfolder(DiskEntry folder) {
    String problem =
        "The table "
            + table.name().quoted()
            + " has no partitions, but has files in the folder "
            + Quoting.name(folder.path().toString());
    if (FolderName.parse(folder.name()).isPresent() && !table.isHive()) {
      throw Condition.CONFLICTING_DIRECTORY_STRUCTURES.error(
          problem
              + ". Create the table again, so that it takes the partition columns, or with the option `recursiveFileLookup`.");
    } else if (TableFormats.usesHiveCode(table.requireStorage())) {
      throw Condition.CONFLICTING_DIRECTORY_STRUCTURES.error(
          problem + ". Move them up, or set the serde property `recursiveFileLookup` to true.");
    }
    context
        .execution()
        .warn(
            Condition.CONFLICTING_DIRECTORY_STRUCTURES,
            problem + ". They are not read without the option `recursiveFileLookup`.");
  }

  private static List<FileScan.Entry> entries(List<DataFile> files, List<@Nullable Object> values) {
    return files.stream().map(file -> new FileScan.Entry(file, values)).toList();
  }
}
