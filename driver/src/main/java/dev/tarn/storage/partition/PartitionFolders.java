package dev.tarn.storage.partition;

import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.setting.Settings;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.store.Entry;
import dev.tarn.store.Location;
import dev.tarn.store.Requests;
import java.util.List;
import java.util.stream.Stream;

/** Finds the folders under a table that are named for its partition columns, one level for each. */
public final class PartitionFolders {
  private final TableDefinition table;
  private final FileListing listing;
  private final Settings settings;
  private final PartitionValues codec;

  public PartitionFolders(TableDefinition table, FileListing listing, Settings settings) {
    this.table = table;
    this.listing = listing;
    this.settings = settings;
    codec = PartitionValues.of(table, settings);
  }

  /** Returns the partitions, which are looked for only as the stream is read. */
  public Stream<PartitionDefinition> stream() {
    return under(table.location(), List.of());
  }

  private Stream<PartitionDefinition> under(Location folder, List<String> spelled) {
    if (spelled.size() == table.partitionColumns().size()) {
      return Stream.of(
          new PartitionDefinition(codec.keyOfSpelling(spelled), spelled, folder, null));
    }
    String column = table.partitionColumns().get(spelled.size()).storedName();
    return Requests.flatMapAt(
        folder,
        listing.visible(folder).stream().filter(Entry::isFolder).toList(),
        entry ->
            FolderName.parse(entry.name())
                .filter(name -> settings.sameName(name.column(), column))
                .stream()
                .flatMap(
                    name ->
                        under(
                            entry.location(),
                            Stream.concat(spelled.stream(), Stream.of(name.value())).toList())));
  }
}
