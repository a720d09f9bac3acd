package dev.tarn.storage.folder;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.store.Location;
import org.jspecify.annotations.Nullable;

/**
 * The folders of a table that an operation has claimed.
 *
 * @param owned the folder that this warehouse made for it, which need not be its location any more
 * @param foreign the folder that was made for it by the warehouse of which this one is a copy
 * @param home where its staging folder goes
 */
record TableFolders(
    TableDefinition table, @Nullable Location owned, @Nullable Location foreign, Location home) {
  boolean owns(Location path) {
    return owned != null && owned.contains(path);
  }

  /**
   * Returns whether the path lies in the table's folder, and not somewhere that a user named for a
   * partition.
   */
  boolean contains(Location path) {
    return owns(path) || table.location().contains(path);
  }

  /**
   * Returns the outermost part of a path that no user named, and that is therefore not followed if
   * it is a link.
   */
  @Nullable Location unnamedTop(Location path) {
    if (owns(path)) {
      return owned;
    }
    Location location = table.location();
    return location.contains(path) && !path.equals(location)
        ? location.child(location.relativize(path).split("/", 2)[0])
        : null;
  }

  void requireWritable(Location path) {
    if (foreign != null && foreign.contains(path)) {
      throw Condition.INVALID_OPERATION.error(
          "The files of "
              + table.name().quoted()
              + " in "
              + Quoting.name(foreign.uri())
              + " belong to the warehouse from which this one was copied. To write there all the"
              + " same, drop the table, which keeps the files, and create an external table over"
              + " them.");
    }
  }
}
