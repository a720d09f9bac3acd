package dev.tarn.storage.listing;

import com.google.common.base.Suppliers;
import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.store.Entry;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import dev.tarn.store.Requests;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Recognises folders in which a log, and not a listing, says which files hold the rows. A log
 * governs every folder under its table's. What is found is kept for as long as this object is.
 */
public final class TableLogs {
  private static final Pattern ACID_FOLDER =
      Pattern.compile("(delete_)?delta_\\d{7,}_\\d{7,}(_v?\\d+)*|base_\\d{7,}(_v\\d+)?");

  private enum Kind {
    DELTA("_delta_log", "a Delta Lake table"),
    HUDI(".hoodie", "a Hudi table"),
    ICEBERG("metadata", "an Iceberg table"),
    HIVE_ACID("", "a Hive ACID table"),
    STREAM("_spark_metadata", "the output of a Spark stream");

    final String folder;
    final String description;

    Kind(String folder, String description) {
      this.folder = folder;
      this.description = description;
    }
  }

  private record Log(Kind kind, Location table) {
    Location folder() {
      return table.resolve(kind.folder);
    }
  }

  private final FileTree files;
  private final Location root;
  private final Map<Location, Supplier<Optional<Log>>> governing = new ConcurrentHashMap<>();
  private final Map<Log, StreamLog> streams = new ConcurrentHashMap<>();

  TableLogs(FileTree files, Location root) {
    this.files = files;
    this.root = root;
  }

  /** Refuses a folder of a table whose rows cannot be told from its files. */
  public void requireReadable(Location folder) {
    governing(folder).ifPresent(log -> refuseUnlessStream(log, folder));
  }

  /** Refuses a folder in which a log would not show new files, or would miss removed ones. */
  public void requireWritable(Location folder) {
    requireWritable(folder, List.of());
  }

  /** Does the same for a folder that has been listed. */
  public void requireWritable(Location folder, List<Entry> entries) {
    Optional<Log> found = governing(folder).or(() -> ownLog(folder, entries));
    if (found.isPresent()) {
      throw Condition.NOT_SUPPORTED.error(
          describe(found.get(), folder)
              + " Changing its files behind its log would damage it. Use another folder, or the"
              + " program that keeps it.");
    }
  }

  /** Lists a folder, without the files that a stream has yet to commit. */
  List<Entry> list(Location folder) {
    List<Entry> entries =
        folder.isLocal()
            ? files.list(folder)
            : Requests.beside(() -> inherited(folder), () -> files.list(folder));
    Optional<Log> found = ownLog(folder, entries).or(() -> inherited(folder));
    if (found.isEmpty() || isInLogFolder(found.get(), folder)) {
      return entries;
    }
    refuseUnlessStream(found.get(), folder);
    StreamLog stream =
        streams.computeIfAbsent(found.get(), log -> StreamLog.read(files, log.folder()));
    // Only a listing that follows the log is sure to have all of the log's files.
    return files.list(folder).stream()
        .filter(entry -> !entry.isFile() || stream.has(entry.location()))
        .toList();
  }

  private void refuseUnlessStream(Log log, Location folder) {
    if (log.kind != Kind.STREAM && !isInLogFolder(log, folder)) {
      throw Condition.NOT_SUPPORTED.error(
          describe(log, folder)
              + " As plain files it would show rows that were deleted, replaced or never committed."
              + (log.kind == Kind.DELTA || log.kind == Kind.ICEBERG
                  ? " Use CREATE TABLE name USING %1$s LOCATION %2$s, or query %1$s.%3$s."
                      .formatted(
                          log.kind.name().toLowerCase(Locale.ROOT),
                          Quoting.string(log.table.toString()),
                          log.table.quoted())
                  : " Export it with a program that reads its log."));
    }
  }

  private boolean isInLogFolder(Log log, Location folder) {
    return log.kind != Kind.HIVE_ACID && files.real(log.folder()).contains(files.real(folder));
  }

  private Optional<Log> governing(Location folder) {
    return governing
        .computeIfAbsent(folder, absent -> Suppliers.memoize(() -> findGoverning(folder)))
        .get();
  }

  private Optional<Log> findGoverning(Location folder) {
    List<Supplier<Optional<Log>>> places = new ArrayList<>();
    for (Kind kind : EnumSet.complementOf(EnumSet.of(Kind.HIVE_ACID))) {
      places.add(
          () ->
              Optional.of(new Log(kind, folder))
                  .filter(log -> files.isKnownFolder(log.folder()) && isReal(log)));
    }
    places.add(() -> inherited(folder));
    return Requests.mapAt(folder, places, Supplier::get).stream()
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** A warehouse's tables are its own, even if it lies inside something else. */
  private Optional<Log> inherited(Location folder) {
    if (folder.isTop() || folder.equals(root)) {
      return Optional.empty();
    }
    Optional<Log> above = governing(folder.parent());
    return above.isEmpty() && files.isLink(folder) && files.isFolder(folder)
        ? governing(files.real(folder))
        : above;
  }

  private Optional<Log> ownLog(Location folder, List<Entry> entries) {
    for (Entry entry : entries) {
      for (Kind kind : entry.isFolder() ? Kind.values() : new Kind[0]) {
        boolean isNamed =
            kind == Kind.HIVE_ACID
                ? ACID_FOLDER.matcher(entry.name()).matches()
                : entry.name().equals(kind.folder);
        if (isNamed && isReal(new Log(kind, folder))) {
          return Optional.of(new Log(kind, folder));
        }
      }
    }
    return Optional.empty();
  }

  /** Anyone may have a folder, or a table, called metadata. */
  private boolean isReal(Log log) {
    return log.kind != Kind.ICEBERG
        || (files.isReadable(log.folder())
            && files.list(log.folder()).stream()
                .anyMatch(entry -> entry.name().matches(".+\\.metadata\\.json(\\.gz)?")));
  }

  private static String describe(Log log, Location folder) {
    return "The folder "
        + folder.quoted()
        + (log.table.equals(folder)
            ? " is " + log.kind.description
            : " is part of " + log.table.quoted() + ", " + log.kind.description)
        + ".";
  }
}
