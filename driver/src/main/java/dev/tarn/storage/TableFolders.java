package dev.tarn.storage;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.TableDefinition;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The folders of a table that an operation has claimed.
 *
 * @param owned the folder that this warehouse made for it, which need not be its location any more
 * @param foreign the folder that was made for it by the warehouse of which this one is a copy
 * @param home where its staging folder goes
 */
record TableFolders(
    TableDefinition table, @Nullable Path owned, @Nullable Path foreign, Path home) {
  boolean owns(Path path) {
    return owned != null && path.startsWith(owned);
  }

  /**
   * Returns whether the path lies in the table's folder, and not somewhere that a user named for a
   * partition.
   */
  boolean contains(Path path) {
    return owns(path) || path.startsWith(table.location());
  }

  /**
   * Returns the outermost part of a path that no user named, and that is therefore not followed if
   * it is a link.
   */
  @Nullable Path unnamedTop(Path path) {
    if (owns(path)) {
      return owned;
    }
    Path location = table.location();
    return path.startsWith(location) && !path.equals(location)
        ? location.resolve(location.relativize(path).getName(0))
        : null;
  }

  void requireWritable(Path path) {
    if (foreign != null && path.startsWith(foreign)) {
      throw Condition.INVALID_OPERATION.error(
          "The files of "
              + table.name().quoted()
              + " in "
              + Quoting.name(PathPolicy.uri(foreign))
              + " belong to the warehouse from which this one was copied. To write there all the same, drop the table, which keeps the files, and create an external table over them.");
    }
  }
}
