package dev.tarn.table;

import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.setting.Settings;
import dev.tarn.storage.FileListing;
import dev.tarn.storage.disk.DiskEntry;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the folders under a table that are named for its partition columns, one level for each. */
final class PartitionFolders {
  private final TableDefinition table;
  private final FileListing listing;
  private final Settings settings;
  private final PartitionValues codec;

  PartitionFolders(TableDefinition table, FileListing listing, Settings settings) {
    this.table = table;
    this.listing = listing;
    this.settings = settings;
    codec = PartitionValues.of(table, settings);
  }

  /** Returns the partitions, which are looked for only as the stream is read. */
  Stream<PartitionDefinition> stream() {
    return under(table.location(), List.of());
  }

  private Stream<PartitionDefinition> under(Path folder, List<String> spelled) {
    if (spelled.size() == table.partitionColumns().size()) {
      List<String> key =
          IntStream.range(0, spelled.size())
              .mapToObj(i -> codec.keyOfSpelling(i, spelled.get(i)))
              .toList();
      return Stream.of(new PartitionDefinition(key, spelled, folder, null));
    }
    String column = table.partitionColumns().get(spelled.size()).storedName();
    return listing.visible(folder).stream()
        .filter(DiskEntry::isFolder)
        .flatMap(
            entry ->
                FolderName.parse(entry.name())
                    .filter(name -> settings.sameName(name.column(), column))
                    .stream()
                    .flatMap(
                        name ->
                            under(
                                entry.path(),
                                Stream.concat(spelled.stream(), Stream.of(name.value()))
                                    .toList())));
  }
}
