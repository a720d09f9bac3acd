package dev.tarn.storage.listing;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.Json;
import dev.tarn.store.Entry;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files that Spark's streaming file sink has committed. Its log has a file for each batch, and
 * now and then a compact one that also holds all before it.
 */
final class StreamLog {
  private static final Pattern BATCH = Pattern.compile("(\\d{1,18})(\\.compact)?");

  private final Set<String> committed = new HashSet<>();

  private StreamLog() {}

  static StreamLog read(FileTree files, Location folder) {
    NavigableMap<Long, Location> batches = new TreeMap<>();
    long first = 0;
    for (Entry entry : files.list(folder)) {
      Matcher name = BATCH.matcher(entry.name());
      if (name.matches()) {
        long batch = Long.parseLong(name.group(1));
        batches.put(batch, entry.location());
        first = name.group(2) == null ? first : Math.max(first, batch);
      }
    }
    StreamLog log = new StreamLog();
    for (long batch = first; !batches.isEmpty() && batch <= batches.lastKey(); batch++) {
      Location file = batches.get(batch);
      if (file == null) {
        throw unreadable(folder, "Batch " + batch + " is missing from it.");
      }
      log.add(file, files.readText(file).lines().toList());
    }
    return log;
  }

  boolean has(Location file) {
    return committed.contains(key(file));
  }

  private void add(Location batch, List<String> lines) {
    if (lines.isEmpty() || !lines.get(0).equals("v1")) {
      throw unreadable(batch, "It does not start with the version v1.");
    }
    try {
      for (String line : lines.subList(1, lines.size())) {
        if (!line.isBlank()) {
          Json entry = Json.parse(line);
          String key = key(Location.local(URI.create(entry.string("path")).getPath()));
          if ("delete".equals(entry.optionalString("action"))) {
            committed.remove(key);
          } else {
            committed.add(key);
          }
        }
      }
    } catch (IllegalArgumentException e) {
      throw unreadable(batch, "One of its entries is malformed.");
    }
  }

  /**
   * The log names files where they were written, so only the partition folders and the name count.
   */
  private static String key(Location file) {
    Location top = file.parent();
    while (top.name().contains("=")) {
      top = top.parent();
    }
    return top.relativize(file);
  }

  private static TarnException unreadable(Location log, String reason) {
    return Condition.FAILED_READ_FILE.error(
        "Cannot read the stream's log "
            + log.quoted()
            + ". "
            + reason
            + " Restore it, or remove the log to read every file.");
  }
}
