package dev.tarn.storage.listing;

import dev.tarn.spi.Execution;
import dev.tarn.store.DataFile;
import dev.tarn.store.Entry;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import dev.tarn.store.Requests;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds data files as Spark does. Links are followed only where the path policy allows. */
public final class FileListing {
  private final PathPolicy policy;
  private final FileTree files;
  private final TableLogs logs;
  private final Execution execution;

  /** Makes a listing for one statement, or one attempt to plan its commit. */
  public FileListing(PathPolicy policy, Execution execution) {
    this.policy = policy;
    this.execution = execution;
    files = policy.files();
    logs = new TableLogs(files, policy.root());
  }

  public TableLogs logs() {
    return logs;
  }

  public DataFile dataFile(Entry entry) {
    return files.dataFile(entry);
  }

  public Location real(Location location) {
    return files.real(location);
  }

  /** Returns the part of a location that comes before any pattern. */
  public Location fixedPart(Location location) {
    Location fixed = location;
    while (Glob.isPattern(fixed.path()) && !files.exists(fixed)) {
      fixed = fixed.parent();
    }
    return fixed;
  }

  /** Returns the file or folder at a location, or else those that it matches as a pattern. */
  public List<Entry> matches(Location location) {
    Location fixed = fixedPart(location);
    policy.recheck(fixed);
    if (fixed.equals(location)) {
      return files.find(location).stream().toList();
    }
    Map<Location, Entry> found = new TreeMap<>();
    for (String alternative : Glob.alternatives(fixed.relativize(location))) {
      List<Entry> level = files.find(fixed).stream().toList();
      for (String part : alternative.split("/", -1)) {
        level =
            Requests.flatMapAt(fixed, level, folder -> matchesIn(folder.location(), part).stream())
                .toList();
      }
      level.forEach(entry -> found.put(entry.location(), entry));
    }
    return List.copyOf(found.values());
  }

  /**
   * Returns the data files and the folders in a folder. It refuses one whose files a log governs.
   */
  public List<Entry> visible(Location folder) {
    execution.checkRunning();
    policy.recheck(folder);
    List<Entry> entries = logs.list(folder).stream().filter(FileNames::isVisible).toList();
    entries.stream().filter(Entry::isLink).forEach(link -> policy.check(link.location()));
    return entries;
  }

  /**
   * Returns the data files at any depth under a folder, which are looked for only as the stream is
   * read.
   */
  public Stream<Entry> filesUnder(Location folder) {
    return Requests.flatMapAt(
        folder,
        visible(folder).stream()
            .filter(entry -> entry.isFile() || !entry.isLink() || !leadsBack(entry.location()))
            .toList(),
        entry -> entry.isFile() ? Stream.of(entry) : filesUnder(entry.location()));
  }

  /** Returns whether a folder that is not going to be read has a data file at any depth. */
  public boolean holdsData(Location folder, Predicate<Entry> isData) {
    execution.checkRunning();
    return files.list(folder).stream()
        .filter(FileNames::isVisible)
        .anyMatch(
            entry ->
                entry.isFile()
                    ? isData.test(entry)
                    : !entry.isLink() && holdsData(entry.location(), isData));
  }

  /** Returns the files that a location matches, and what is in the folders that it matches. */
  public List<Entry> contents(Location location) {
    // In a bucket, asking first what a location is would cost two more round trips.
    List<Entry> entries = location.isLocal() ? List.of() : visible(location);
    if (!entries.isEmpty()) {
      return entries;
    }
    return matches(location).stream()
        .flatMap(match -> match.isFolder() ? visible(match.location()).stream() : Stream.of(match))
        .toList();
  }

  private boolean leadsBack(Location link) {
    Location target = files.real(link);
    return link.parent().upwards().stream().anyMatch(above -> target.contains(files.real(above)));
  }

  private List<Entry> matchesIn(Location folder, String part) {
    if (Glob.isPattern(part)) {
      Predicate<String> filter = Glob.nameFilter(part);
      return visible(folder).stream().filter(entry -> filter.test(entry.name())).toList();
    }
    Location location = folder.resolve(part);
    policy.check(location);
    return files.find(location).stream().toList();
  }
}
