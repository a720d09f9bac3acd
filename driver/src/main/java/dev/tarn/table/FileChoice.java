package dev.tarn.table;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.format.FormatContext;
import dev.tarn.format.Options;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.storage.listing.FileNames;
import dev.tarn.storage.listing.Glob;
import dev.tarn.store.DataFile;
import dev.tarn.store.Entry;
import dev.tarn.value.DateTimeText;
import dev.tarn.value.DateTimes;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The options that choose which files are read. */
final class FileChoice {
  private final boolean recursive;
  private final @Nullable String basePath;
  private final List<Predicate<Entry>> filters = new ArrayList<>();

  /** Reads the options, and refuses malformed ones. */
  FileChoice(FormatContext context) {
    Options options = new Options("file", context);
    recursive = options.flag("recursiveFileLookup", false);
    basePath = options.text("basePath").orElse(null);
    options
        .text("pathGlobFilter")
        .map(Glob::nameFilter)
        .ifPresent(glob -> filters.add(file -> glob.test(file.name())));
    instant(options, "modifiedBefore", context)
        .ifPresent(limit -> filters.add(file -> file.modifiedNanos() / 1000 < limit));
    instant(options, "modifiedAfter", context)
        .ifPresent(limit -> filters.add(file -> file.modifiedNanos() / 1000 > limit));
  }

  /**
   * Returns whether some data files are passed over, so that a write could not be read back or
   * would replace unseen files.
   */
  boolean isFiltering() {
    return !filters.isEmpty();
  }

  boolean isRecursive() {
    return recursive;
  }

  Optional<String> basePath() {
    return Optional.ofNullable(basePath);
  }

  boolean accepts(Entry entry) {
    return entry.isFile()
        && FileNames.isVisible(entry)
        && filters.stream().allMatch(filter -> filter.test(entry));
  }

  /** Returns the chosen files, without empty ones, which no format can read anything from. */
  List<DataFile> choose(List<Entry> entries, FileListing listing) {
    return entries.stream()
        .filter(entry -> entry.size() > 0 && accepts(entry))
        .map(listing::dataFile)
        .toList();
  }

  static TarnException recursiveWithPartitions() {
    return Condition.RECURSIVE_FILE_LOOKUP_NOT_SUPPORTED_FOR_PARTITIONED_DATA_SOURCE.error(
        "The option `recursiveFileLookup` cannot be used with partitions. Leave out one or the"
            + " other.");
  }

  private static Optional<Long> instant(Options options, String key, FormatContext context) {
    ZoneId zone = options.text("timeZone").map(DateTimes::zone).orElseGet(context.settings()::zone);
    return options
        .text(key)
        .map(
            text -> {
              Long micros = DateTimeText.parseTimestamp(text, zone);
              if (micros == null) {
                throw options.invalid(key, "a timestamp such as 2024-01-31T12:00:00");
              }
              return micros;
            });
  }
}
