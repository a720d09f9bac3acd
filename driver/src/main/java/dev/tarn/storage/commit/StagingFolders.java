package dev.tarn.storage.commit;

import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;

/** The names of staging folders. They start with a dot, so Spark and Hive skip them. */
public final class StagingFolders {
  private static final String PREFIX = ".tarn-staging-";

  private StagingFolders() {}

  public static boolean isStaging(Path path) {
    return String.valueOf(path.getFileName()).startsWith(PREFIX);
  }

  public static boolean belongsTo(Path staging, String operationId) {
    return String.valueOf(staging.getFileName()).startsWith(PREFIX + operationId);
  }

  static Path in(Path parent, String operationId) {
    return parent.resolve(PREFIX + operationId);
  }

  /** Returns the name that recovery gives a staging folder, out of its writer's reach. */
  static Path fenced(Path staging) {
    return staging.resolveSibling(staging.getFileName() + "-undo");
  }

  static Path fencedEntry(Path entry) {
    Path staging = FileTree.parentOf(entry);
    return fenced(staging).resolve(staging.relativize(entry));
  }
}
