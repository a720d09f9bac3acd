package dev.tarn.storage.folder;

import dev.tarn.storage.journal.Change;
import dev.tarn.storage.listing.FileNames;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.storage.listing.TableLogs;
import dev.tarn.store.Entry;
import dev.tarn.store.Location;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds what an overwrite removes from a folder: the data files that are read there, and Spark's
 * side files. Everything else stays, and so does each folder above something that stays.
 */
final class Sweep {
  private final Change change;
  private final TableLogs logs;
  private final boolean atEveryDepth;

  /** The entries to remove, and whether they are all that the folder holds. */
  record Result(List<Location> doomed, boolean isAll) {}

  Sweep(Change change, TableLogs logs, boolean atEveryDepth) {
    this.change = change;
    this.logs = logs;
    this.atEveryDepth = atEveryDepth;
  }

  Result of(Location folder) {
    List<Entry> children = change.children(folder);
    logs.requireWritable(folder, children);
    List<Location> doomed = new ArrayList<>();
    int whollyDoomed = 0;
    for (Entry child : children) {
      if (PathPolicy.isCatalogFolder(child.location())) {
        throw Occupants.holdsCatalog(folder);
      } else if (FileNames.isSideFile(child) || isRead(child)) {
        Result inner =
            child.isFolder() && !child.isLink()
                ? of(child.location())
                : new Result(List.of(), true);
        doomed.addAll(inner.isAll ? List.of(child.location()) : inner.doomed);
        whollyDoomed += inner.isAll ? 1 : 0;
      }
    }
    return new Result(doomed, whollyDoomed == children.size());
  }

  private boolean isRead(Entry entry) {
    return FileNames.isVisible(entry)
        && (entry.isFile() || atEveryDepth || FileNames.isUnionFolder(entry.name()));
  }
}
