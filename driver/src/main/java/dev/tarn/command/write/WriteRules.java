package dev.tarn.command.write;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.PartitionFilter;
import dev.tarn.planner.Plan;
import dev.tarn.storage.FileListing;
import dev.tarn.storage.PathPolicy;
import dev.tarn.storage.disk.DiskEntry;
import dev.tarn.storage.disk.FileTree;
import dev.tarn.table.FileChoice;
import dev.tarn.table.FileSources;
import java.nio.file.Path;

/** What no write may do. */
final class WriteRules {
  private WriteRules() {}

  /**
   * Refuses a table whose new files could not be read back, or would replace files that it does not
   * show.
   */
  static void requireWritableLocation(FileSources files, TableDefinition table, String name) {
    if (new FileChoice(files.context(table)).isFiltering()) {
      throw Condition.INVALID_OPERATION.error(
          name
              + " reads only the files that its options choose, so it cannot be written. Write through a table without those options.");
    }
    FileListing listing = files.listing();
    if (!listing.fixedPart(table.location()).equals(table.location())
        || listing.matches(table.location()).stream().anyMatch(DiskEntry::isFile)) {
      throw Condition.INVALID_OPERATION.error(
          "The location of "
              + name
              + " is a single file or a pattern, so it cannot be written. Use a folder.");
    }
  }

  /** Refuses to overwrite a folder that holds the location of anything that the query reads. */
  static void requireNotRead(FileSources files, Path folder, Plan plan) {
    FileListing listing = files.listing();
    Path target = listing.realPath(folder);
    if (plan.sources().stream()
        .anyMatch(source -> listing.realPath(source.location()).startsWith(target))) {
      throw isRead(folder);
    }
  }

  /**
   * Refuses to overwrite a folder that holds part of what the query reads, such as one partition.
   */
  static void requireNoFileRead(FileSources files, Path folder, Plan plan) {
    FileListing listing = files.listing();
    Path target = listing.realPath(folder);
    if (!listing.matches(folder).isEmpty()
        && plan.sources().stream()
            .flatMap(source -> source.scan(PartitionFilter.ALL).files().stream())
            .map(entry -> FileTree.parentOf(entry.file().path()))
            .distinct()
            .anyMatch(read -> listing.realPath(read).startsWith(target))) {
      throw isRead(folder);
    }
  }

  private static TarnException isRead(Path folder) {
    return Condition.UNSUPPORTED_OVERWRITE.error(
        "The statement would overwrite "
            + Quoting.name(PathPolicy.uri(folder))
            + ", which its query reads. Write somewhere else, or use CREATE OR REPLACE TABLE.");
  }
}
