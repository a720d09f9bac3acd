package dev.tarn.command.write;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.planner.Plan;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.storage.partition.PartitionFilter;
import dev.tarn.store.Location;
import dev.tarn.table.Tables;

/** What no write may do. */
final class WriteRules {
  private WriteRules() {}

  /** Refuses to overwrite a folder that holds the location of anything that the query reads. */
  static void requireNotRead(Tables files, Location folder, Plan plan) {
    FileListing listing = files.listing();
    Location target = listing.real(folder);
    if (plan.sources().stream()
        .anyMatch(source -> target.contains(listing.real(source.location())))) {
      throw isRead(folder);
    }
  }

  /**
   * Refuses to overwrite a folder that holds part of what the query reads, such as one partition.
   */
  static void requireNoFileRead(Tables files, Location folder, Plan plan) {
    FileListing listing = files.listing();
    Location target = listing.real(folder);
    if (!listing.matches(folder).isEmpty()
        && plan.sources().stream()
            .flatMap(source -> source.files(PartitionFilter.ALL))
            .map(entry -> entry.file().location().parent())
            .distinct()
            .anyMatch(read -> target.contains(listing.real(read)))) {
      throw isRead(folder);
    }
  }

  private static TarnException isRead(Location folder) {
    return Condition.UNSUPPORTED_OVERWRITE.error(
        "The statement would overwrite "
            + Quoting.name(folder.uri())
            + ", which its query reads. Write somewhere else, or use CREATE OR REPLACE TABLE.");
  }
}
