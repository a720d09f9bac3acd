package dev.tarn.table;

import dev.tarn.api.Condition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.FormatContext;
import dev.tarn.setting.Setting;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.storage.listing.FileNames;
import dev.tarn.storage.listing.Subfolders;
import dev.tarn.storage.partition.FolderName;
import dev.tarn.store.DataFile;
import dev.tarn.store.Entry;
import dev.tarn.store.Location;
import java.util.ArrayList;
import java.util.List;

/** Finds the data files in the folder of one partition, or of a table that has none. */
final class FolderFiles {
  private final TableDefinition table;
  private final FileListing listing;
  private final FormatContext context;
  private final FileChoice choice;
  private final boolean atEveryDepth;
  private final boolean isReadByHive;

  FolderFiles(TableDefinition table, FileListing listing, FormatContext context) {
    this.table = table;
    this.listing = listing;
    this.context = context;
    choice = new FileChoice(context);
    atEveryDepth = Subfolders.areRead(table, context.settings());
    isReadByHive = TableFormats.usesHiveCode(table.requireStorage());
    if (choice.isRecursive() && table.isPartitioned()) {
      throw FileChoice.recursiveWithPartitions();
    }
  }

  List<DataFile> in(Location location) {
    List<Entry> found = new ArrayList<>();
    add(listing.contents(location), found);
    return choice.choose(found, listing);
  }

  private void add(List<Entry> entries, List<Entry> found) {
    for (Entry entry : entries) {
      if (!entry.isFolder()) {
        found.add(entry);
      } else if (atEveryDepth) {
        listing.filesUnder(entry.location()).forEach(found::add);
      } else if (FileNames.isUnionFolder(entry.name()) && !entry.isLink() && !isReadByHive) {
        add(listing.visible(entry.location()), found);
      } else if (listing.holdsData(entry.location(), choice::accepts)) {
        report(entry);
      }
    }
  }

  /**
   * Partition folders hold a column that the table lacks, so neither reading nor skipping them
   * would be right.
   */
  private void report(Entry folder) {
    String problem =
        "The table "
            + table.name().quoted()
            + " has files in the subfolder "
            + folder.location().quoted();
    if (FolderName.parse(folder.name()).isPresent() && !table.isHive() && !table.isPartitioned()) {
      throw Condition.CONFLICTING_DIRECTORY_STRUCTURES.error(
          problem
              + ", but no partitions. Create the table again, so that it takes the partition"
              + " columns, or with the option `recursiveFileLookup`.");
    } else if (isReadByHive) {
      throw Condition.CONFLICTING_DIRECTORY_STRUCTURES.error(
          problem + ". Move them up, or set " + Setting.HIVE_RECURSIVE_INPUT.key() + " to true.");
    }
    context
        .execution()
        .warn(
            Condition.CONFLICTING_DIRECTORY_STRUCTURES,
            problem
                + ". They are not read"
                + (table.isPartitioned() ? "." : " without the option `recursiveFileLookup`."));
  }
}
