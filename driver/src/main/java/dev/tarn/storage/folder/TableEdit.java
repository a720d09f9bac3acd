package dev.tarn.storage.folder;

import static java.util.Objects.requireNonNull;

import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.metastore.CatalogRows;
import dev.tarn.setting.Settings;
import dev.tarn.storage.commit.Conflicts;
import dev.tarn.storage.journal.Change;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.storage.listing.FileNames;
import dev.tarn.storage.listing.PersonalFolders;
import dev.tarn.storage.listing.Subfolders;
import dev.tarn.storage.partition.PartitionFolders;
import dev.tarn.storage.partition.PartitionGuard;
import dev.tarn.storage.partition.PartitionPaths;
import dev.tarn.store.DataFile;
import dev.tarn.store.Location;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans changes to the files and partitions of one table, and then makes them in the catalog. */
final class TableEdit {
  private final Change change;
  private final Occupants occupants;
  private final FileListing listing;
  private final Settings settings;
  private final TableDefinition table;
  private final TableFolders folders;
  private final EditedPartitions partitions;
  private boolean startsTracking;
  private @Nullable TableDefinition altered;

  /** Claims the table's folders, provided that the table is still as the statement saw it. */
  TableEdit(
      Change change,
      Occupants occupants,
      FileListing listing,
      TableDefinition planned,
      Settings settings) {
    this.change = change;
    this.occupants = occupants;
    this.listing = listing;
    this.settings = settings;
    folders = new Ownership(change).claim(planned);
    table =
        planned.isStored() ? change.read(catalog -> catalog.tables().current(planned)) : planned;
    partitions = new EditedPartitions(change, table);
    if (!table.isLake()) {
      listing.logs().requireReadable(table.location());
    }
  }

  Change change() {
    return change;
  }

  Occupants occupants() {
    return occupants;
  }

  FileListing listing() {
    return listing;
  }

  TableDefinition table() {
    return table;
  }

  TableFolders folders() {
    return folders;
  }

  EditedPartitions partitions() {
    return partitions;
  }

  /** Returns the partitions that the table's folders spell, registered or not. */
  List<PartitionDefinition> partitionFolders() {
    return new PartitionFolders(table, listing, settings).stream().toList();
  }

  /** Returns the partitions that queries read although they are not registered. */
  List<PartitionDefinition> unregisteredPartitions() {
    return table.isPartitioned() && !PartitionGuard.usesCatalog(table, settings)
        ? partitionFolders()
        : List.of();
  }

  Settings settings() {
    return settings;
  }

  /** Returns the partitions that queries read before the plan. A table without any is one. */
  List<PartitionDefinition> committedPartitions() {
    if (!table.isPartitioned()) {
      return List.of(PartitionDefinition.of(List.of(), table.location()));
    }
    return PartitionGuard.usesCatalog(table, settings)
        ? change.read(catalog -> catalog.partitions().startingWith(table, List.of()))
        : partitionFolders();
  }

  /** Returns the files that queries read, before the plan, in the folder of one partition. */
  Stream<DataFile> committedFiles(Location folder) {
    change.claim(folder);
    boolean atEveryDepth = Subfolders.areRead(table, settings);
    return listing.visible(folder).stream()
        .flatMap(
            entry ->
                entry.isFile()
                    ? Stream.of(entry).filter(file -> file.size() > 0).map(listing::dataFile)
                    : atEveryDepth || FileNames.isUnionFolder(entry.name())
                        ? committedFiles(entry.location())
                        : Stream.empty());
  }

  /** Gives the table new columns, whose ids were drawn from the history that it had before. */
  void alter(TableDefinition before, TableDefinition after) {
    if (!table.history().equals(before.history())) {
      throw Conflicts.written(table);
    }
    altered = after;
  }

  void startTracking() {
    startsTracking = true;
  }

  /**
   * Returns the default folder of a partition that is not registered, provided that no other
   * partition uses it.
   */
  Location newFolder(Location top, List<String> key) {
    Location folder = PartitionPaths.defaultFolder(top, table, key);
    partitions.requireUnshared(folder, key);
    change.requireOwnName(folder, top);
    return folder;
  }

  void place(List<Location> staged, Location folder) {
    claimToWrite(folder);
    change.makeFolder(folder);
    staged.forEach(file -> change.place(file, folder, folders.home()));
  }

  /** Removes the rows in the folder of one partition, or of a table that has none. */
  void clear(Location folder, List<String> key) {
    partitions.requireUnshared(folder, key);
    if (!retireIfLink(folder)) {
      sweep(folder, Subfolders.areRead(table, settings)).doomed().forEach(this::retire);
    }
  }

  /** Removes some of the data files in one folder, with their checksums. */
  void removeFiles(Location folder, List<DataFile> files) {
    claimToWrite(folder);
    Location top = folders.unnamedTop(folder);
    if (top != null) {
      occupants.requireNoLinkAbove(files.get(0).location(), top);
    }
    occupants.requireSpared(folder, files.stream().map(DataFile::location).toList(), table.id());
    for (DataFile file : files) {
      if (!isAsListed(file)) {
        throw Conflicts.written(table);
      }
      retire(file.location());
      retire(folder.child(FileNames.checksumOf(file.name())));
    }
  }

  boolean isAsListed(DataFile file) {
    return change
        .files()
        .find(file.location())
        .map(change.files()::dataFile)
        .equals(Optional.of(file));
  }

  /** Removes the data files at every depth of a folder that is no table's own. */
  void clearDirectory() {
    claimToWrite(table.location());
    sweep(table.location(), true).doomed().forEach(this::retire);
  }

  /**
   * Removes the rows of a partition that is being unregistered, and its folder if that held nothing
   * else.
   */
  void clearAway(Location folder) {
    if (isRemovable(folder) && !retireIfLink(folder)) {
      Sweep.Result swept = sweep(folder, Subfolders.areRead(table, settings));
      (swept.isAll() ? List.of(folder) : swept.doomed()).forEach(this::retire);
    }
    removeEmptyParents(folder);
  }

  /** Removes the whole folder of a partition that is being dropped. */
  void remove(Location folder) {
    if (isRemovable(folder)) {
      claimToWrite(folder);
      occupants.requireNoLinkAbove(folder, requireNonNull(folders.unnamedTop(folder)));
      occupants.requireNoTenants(folder, table, Set.of());
      retire(folder);
      removeEmptyParents(folder);
    }
  }

  void removeEmptyParents(Location folder) {
    Location parent = folder.parent();
    while (!parent.isTop() && folders.contains(parent.parent()) && change.removeIfEmpty(parent)) {
      parent = parent.parent();
    }
  }

  void retire(Location place) {
    change.retire(place, folders.home());
  }

  /** Stores the partitions, and a new version of the table without its statistics. */
  void store(CatalogRows catalog, TableDefinition stored) {
    storePartitions(catalog, stored);
    if (stored.isStored()) {
      TableDefinition now = catalog.tables().current(stored);
      TableDefinition columns = Objects.requireNonNullElse(altered, now);
      catalog
          .tables()
          .countWrite(
              now.toBuilder()
                  .tracksPartitions(startsTracking || now.tracksPartitions())
                  .dataColumns(columns.dataColumns())
                  .history(columns.history())
                  .build());
    }
    // Other tables over the same folder have new rows too.
    catalog.tables().namesAt(table.location()).stream()
        .filter(name -> !(stored.isStored() && name.equals(stored.name())))
        .forEach(name -> catalog.tables().countWrite(catalog.tables().require(name)));
  }

  void storePartitions(CatalogRows catalog, TableDefinition stored) {
    partitions.store(catalog, stored);
  }

  /** A folder that a user named, or in which a partition that stays is kept, is not. */
  private boolean isRemovable(Location folder) {
    return folders.unnamedTop(folder) != null
        && !folder.equals(folders.owned())
        && partitions.keptIn(folder).isEmpty()
        && change.exists(folder);
  }

  private void claimToWrite(Location folder) {
    folders.requireWritable(folder);
    change.claim(folder);
    listing.logs().requireWritable(folder);
  }

  /** A link that no user named is removed as a link, and its target keeps its files. */
  private boolean retireIfLink(Location folder) {
    claimToWrite(folder);
    Location top = folders.unnamedTop(folder);
    if (top == null) {
      return false;
    }
    occupants.requireNoLinkAbove(folder, top);
    boolean isLink = change.isLink(folder);
    if (isLink) {
      retire(folder);
    }
    return isLink;
  }

  private Sweep.Result sweep(Location folder, boolean atEveryDepth) {
    if (!table.isStored()) {
      occupants.requireUnmanaged(folder);
    }
    Location real = change.files().real(folder);
    if (atEveryDepth || !table.isStored()) {
      PersonalFolders.requireNone(real, listing);
    } else {
      PersonalFolders.requireNotHome(real, listing);
    }
    Sweep.Result swept = new Sweep(change, listing.logs(), atEveryDepth).of(folder);
    if (!swept.doomed().isEmpty()) {
      occupants.requireSpared(folder, swept.doomed(), table.id());
    }
    return swept;
  }
}
